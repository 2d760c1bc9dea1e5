// The facts that have a date, the earliest first
// $term: optional: only the facts about this, e.g. Marie Curie
MATCH (a:CgTerm)-[f:FACT]->(b:CgTerm)
WHERE f.time_value IS NOT NULL
  AND ($term IS NULL OR any(t IN [a, b] WHERE t.id IN [] + $term OR t.key = $term))
// A statement may have several edges. The one with the plainest verb has the others' ends as limits.
WITH a, f, b ORDER BY b:CgTime, size(f.verb), b.id
WITH f.statement AS statement, collect(a)[0] AS a, collect(f)[0] AS f, collect(b)[0] AS b
MATCH (:CgStatement {id: statement})<-[:STATES]-()<-[:HAS_SENTENCE]-(d)
RETURN DISTINCT f.time_value AS date, coalesce(f.time, b.name) AS time, a.name AS subject, f.verb AS verb,
       b.name AS object,
       [x IN [f.place, f.amount] WHERE x IS NOT NULL] + coalesce(f.qualifiers, []) AS qualifiers,
       d.name AS document
ORDER BY date, subject, verb, object, document LIMIT $limit;
