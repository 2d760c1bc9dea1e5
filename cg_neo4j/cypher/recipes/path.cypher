// A shortest chain of up to six plain facts between two terms
// $term: a phrase, e.g. Ada Lovelace
// $other: another, e.g. the Analytical Engine
MATCH (a:CgTerm {key: $term}), (b:CgTerm {key: $other}) WHERE a <> b
MATCH path = shortestPath((a)-[:FACT*..6]-(b))
UNWIND relationships(path) AS f
RETURN f.subject AS subject, f.predicate AS predicate, f.object AS object;
