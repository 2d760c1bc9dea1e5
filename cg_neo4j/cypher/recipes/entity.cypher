// All about one entity: its types, names and link, its relations and facts, and what is denied or only said
// $term: a name, a surname or an id, e.g. Marie Curie
MATCH (t:CgTerm)
WHERE t.id IN [] + $term OR t.key = $term OR (t:CgPerson AND t.head IN [] + $term)
CALL (t) {
  RETURN 0 AS rank, 'type' AS kind, coalesce(t.type, 'common thing') AS value, null AS document
  UNION
  UNWIND t.taught_types AS type
  RETURN 0 AS rank, 'type' AS kind, type AS value, null AS document
  UNION
  MATCH (t)<-[n:NAMES]-(:CgSentence) WHERE n.name <> t.name AND NOT coalesce(n.indirect, false)
  RETURN 1 AS rank, 'also called' AS kind, n.name AS value, null AS document
  UNION
  MATCH (t)-[l:REFERS_TO]->(r) WHERE l.confidence IS NOT NULL
  RETURN 2 AS rank, 'refers to' AS kind, coalesce(l.iri, r.iri) AS value, null AS document
  UNION
  MATCH (t)-[r:!(FACT|NAMES|SUBJECT|OBJECT|MENTIONS|ATTESTS)]-() WHERE r.cg_property IS NOT NULL
  MATCH (:CgGraph {id: r.sentences[0]})<-[:HAS_SENTENCE]-(d)
  RETURN 3 AS rank, 'relation' AS kind,
         reduce(said = startNode(r).name + ' -[' + type(r) + ']-> ' + endNode(r).name,
                x IN [x IN [r.time, r.amount] WHERE x IS NOT NULL] | said + '; ' + x) AS value,
         d.name AS document
  UNION
  MATCH (t)-[f:FACT]-(:CgTerm)
  MATCH (:CgStatement {id: f.statement})<-[:STATES]-()<-[:HAS_SENTENCE]-(d)
  RETURN 4 AS rank, 'fact' AS kind,
         reduce(said = startNode(f).name + ' -[' + f.verb + ']-> ' + endNode(f).name,
                x IN [x IN [f.time, f.place, f.amount] WHERE x IS NOT NULL] + coalesce(f.qualifiers, [])
                | said + '; ' + x) AS value,
         d.name AS document
  UNION
  MATCH (t)<-[:SUBJECT|OBJECT]-(s:CgStatement)<-[:STATES]-(sentence)<-[:HAS_SENTENCE]-(d)
  WHERE s.negated OR s.hedged
  RETURN 5 AS rank, coalesce(s.modality, 'denied') AS kind, sentence.text AS value,
         d.name AS document
}
RETURN t.name AS name, kind, value, document ORDER BY t.id, rank, value, document LIMIT $limit;
