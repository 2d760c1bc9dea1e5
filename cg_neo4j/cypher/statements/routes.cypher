// The clauses of the queries that `ask --cypher` shows. Each takes the things `x`, and leaves the
// next ones under that name. One that reads statements also leaves those, as `s`.

// name: resources
MATCH (x:CgResource) WHERE x.iri IN $iris;

// name: terms
MATCH (x:CgTerm) WHERE x.id IN $ids;

// name: members
MATCH (x:CgResource)-[:IS_A]->()-[:SUBCLASS_OF*0..8]->(c:CgResource) WHERE c.iri IN $classes
WITH DISTINCT x;

// name: classes
MATCH (x)-[:IS_A]->(y)
WITH DISTINCT y AS x;

// name: base_out
MATCH (x)-[e:RELATED]->(y) WHERE e.iri IN $properties
WITH DISTINCT y AS x;

// name: base_in
MATCH (x)<-[e:RELATED]-(y) WHERE e.iri IN $properties
WITH DISTINCT y AS x;

// name: base_literal
MATCH (x)-[:HAS_VALUE]->(y) WHERE y.property IN $properties
WITH DISTINCT y AS x;

// name: base_out_test
MATCH (x)-[e:RELATED]->(y:CgResource) WHERE e.iri IN $properties AND y.iri IN $ends
WITH DISTINCT x;

// name: base_in_test
MATCH (x)<-[e:RELATED]-(y:CgResource) WHERE e.iri IN $properties AND y.iri IN $ends
WITH DISTINCT x;

// name: relation_out
MATCH (x)-[e]->(y:CgTerm) WHERE e.cg_property IN $properties
WITH DISTINCT y AS x;

// name: relation_in
MATCH (x)<-[e]-(y:CgTerm) WHERE e.cg_property IN $properties
WITH DISTINCT y AS x;

// name: relation_out_test
MATCH (x)-[e]->(y:CgTerm) WHERE e.cg_property IN $properties AND y.id IN $ends
WITH DISTINCT x;

// name: relation_in_test
MATCH (x)<-[e]-(y:CgTerm) WHERE e.cg_property IN $properties AND y.id IN $ends
WITH DISTINCT x;

// name: verbs
MATCH (s:CgStatement) WHERE s.verb IN $verbs
WITH s AS x, s;

// name: stating
MATCH (x)<-[r]-(s:CgStatement) WHERE [s.event, r.role] IN $uses
WITH DISTINCT x, s;

// name: with_term
MATCH (s)-[r]->(t:CgTerm) WHERE t.id IN $terms AND [s.event, r.role] IN $uses
WITH DISTINCT x, s;

// name: with_words
WITH x, s, toLower(s.subject + ' ' + s.predicate + ' ' + s.object) AS text
WHERE any(words IN $words WHERE text CONTAINS words);

// name: filler
MATCH (s)-[r]->(y:CgTerm) WHERE [s.event, r.role] IN $uses
WITH DISTINCT y AS x, s;

// name: statement
WITH DISTINCT s AS x, s;

// name: undenied
WITH x, s WHERE NOT s.negated
WITH DISTINCT x;

// name: to_base
CALL (x) {
  MATCH (x)-[:REFERS_TO]->(y:CgResource) RETURN y
  UNION
  MATCH (n:CgName {key: replace(x.key, ' ', '')})-[:NAMES]->(y:CgResource) RETURN y
}
WITH DISTINCT y AS x;

// name: to_text
CALL (x) {
  MATCH (x)<-[:REFERS_TO]-(y:CgTerm) RETURN y
  UNION
  MATCH (y:CgTerm {key: toLower(x.label)}) RETURN y
}
WITH DISTINCT y AS x;

// name: kind
WITH * WHERE EXISTS { (x)-[:IS_A]->()-[:SUBCLASS_OF*0..8]->(:CgResource {iri: $class}) };

// name: chosen
WITH * WHERE coalesce(x.id, x.iri, x.text) IN $ids;

// name: extreme
MATCH (x)-[:HAS_VALUE]->(v) WHERE v.property IN $properties
WITH x ORDER BY SIZE ORDER LIMIT $limit;

// name: bounded
MATCH (x)-[:HAS_VALUE]->(v) WHERE v.property IN $properties AND SIZE TEST $bound
WITH DISTINCT x;

// name: answers
RETURN DISTINCT coalesce(x.name, x.label, x.text, x.iri) AS answer, x.iri AS iri ORDER BY answer;

// name: answers_stated
RETURN DISTINCT coalesce(x.name, x.subject + ' ' + x.predicate + ' ' + x.object) AS answer,
       s.negated AS negated, s.hedged AS hedged ORDER BY negated, hedged, answer;

// name: count
RETURN count(DISTINCT x) AS answer;

// name: count_stated
WITH x, s WHERE NOT (s.negated OR s.hedged)
RETURN count(DISTINCT x) AS answer;

// name: span
MATCH (x:CgGraph {id: $id})
RETURN substring(x.text, $start, $length) AS answer, x.text AS sentence;
