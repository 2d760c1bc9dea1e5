// name: main
// The counts of mentions come from the nodes' degrees, so only the leaders' documents are counted.
MATCH (t:CgTerm)
WHERE t.taught_types IS NOT NULL OR t:CgPerson|CgPlace|CgOrganisation
UNWIND coalesce(t.taught_types, [t.type]) AS type
WITH type, t ORDER BY COUNT { (t)<-[:NAMES]-() } DESC, t.id
WITH type, count(t) AS total, collect(t)[..5 * $limit] AS leaders
CALL (leaders) {
  UNWIND leaders AS t
  MATCH (t)<-[:NAMES]-(:CgSentence)<-[:HAS_SENTENCE]-(d)
  WITH t, count(DISTINCT d) AS documents, count(*) AS mentions
  ORDER BY documents DESC, mentions DESC, t.id LIMIT $limit
  RETURN collect({id: t.id, name: t.name, documents: documents, mentions: mentions}) AS entities
}
RETURN type, total, entities ORDER BY type;

// name: among
UNWIND $ids AS id
MATCH (a:CgTerm {id: id})-[r:!(NAMES|SUBJECT|OBJECT|MENTIONS|ATTESTS|SOURCE)]-(b:CgTerm)
WHERE (r:FACT OR r.cg_property IS NOT NULL)
  AND ($dated OR NOT b:CgTime|CgQuantity)
WITH DISTINCT r, startNode(r) AS a, endNode(r) AS b
WHERE NOT $dated OR r.time_value IS NOT NULL OR ((a:CgTime OR b:CgTime) AND NOT r:FACT)
WITH r, a, b, [t IN [a, b] | COUNT { (t)<-[:NAMES]-() }] AS mentions
ORDER BY r:FACT, size([t IN [a, b] WHERE t:CgEntity]) DESC,
         CASE WHEN mentions[0] < mentions[1] THEN mentions[0] ELSE mentions[1] END DESC,
         r.confidence DESC, a.id, b.id, r.cg_property, r.verb, r.statement
LIMIT $limit
CALL (r) {
  MATCH (s:CgGraph {id: r.sentences[0]}) RETURN s
  UNION
  MATCH (:CgStatement {id: r.statement})<-[:STATES]-(s) RETURN s
}
RETURN a.id AS subject, coalesce(r.cg_property, r.verb) AS label, b.id AS object,
       NOT r:FACT AS typed, r.confidence AS confidence,
       [x IN [r.time, r.place, r.amount] WHERE x IS NOT NULL] + coalesce(r.qualifiers, []) AS limits,
       coalesce(r.time_value, [t IN [a, b] WHERE t:CgTime | t.value][0]) AS date,
       s.id AS sentence, s.text AS text;

// name: names
MATCH (:CgTerm {id: $id})<-[m:NAMES|SUBJECT|OBJECT|MENTIONS]-() WHERE m.indirect IS NULL
RETURN m.name AS name, m.own AS own, count(*) AS uses ORDER BY uses DESC, name LIMIT 200;

// name: aliases
MATCH (a:CgAlias {term: $id}) RETURN a.id AS id, a.key AS key ORDER BY key, id;

// name: sources
MATCH (t:CgTerm {id: $id})
CALL (t) {
  MATCH (t)<-[:SUBJECT|OBJECT|MENTIONS|SOURCE]-(:CgStatement)<-[:STATES]-(s) RETURN s
  UNION
  MATCH (t)<-[:NAMES]-(s:CgSentence) RETURN s
}
MATCH (s)<-[:HAS_SENTENCE]-(d)
WITH d, s ORDER BY s.position
WITH d, count(s) AS sentences, collect(s)[0] AS first
RETURN d.id AS document, coalesce(d.title, d.name) AS title, sentences, first.id AS sentence,
       first.text AS text
ORDER BY sentences DESC, title, document LIMIT $limit;

// name: like
MATCH (t:CgTerm) WHERE t.key STARTS WITH $initial AND $shortest <= size(t.key) <= $longest
RETURN DISTINCT t.key AS key;
