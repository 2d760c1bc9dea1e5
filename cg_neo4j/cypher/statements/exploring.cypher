// name: sample
// Ids are hashes, so the first ones are a fair sample, and the same one every time.
MATCH (s:CgGraph) WHERE s.id > '' AND s:CgSentence
  AND $fewest <= size(split(s.text, ' ')) <= $most
RETURN s.text AS text ORDER BY s.id LIMIT $limit;

// name: search
CALL () {
  MATCH (t:CgTerm) WHERE t.id IN $ids RETURN t, 2 AS fit
  UNION
  MATCH (t:CgTerm) WHERE t.key CONTAINS $key OR t.key CONTAINS $typed
  RETURN t, toInteger(' ' + t.key CONTAINS ' ' + $typed) AS fit
  UNION
  MATCH (a:CgAlias) WHERE a.key CONTAINS $key OR a.key CONTAINS $typed
  MATCH (t:CgTerm {id: a.term})
  RETURN t, toInteger(' ' + a.key CONTAINS ' ' + $typed) AS fit
}
WITH t, max(fit) AS fit
WITH t, fit, COUNT { (t)<-[:SUBJECT|OBJECT|MENTIONS]-(:CgStatement) } AS statements
ORDER BY fit DESC, statements DESC, t.key, t.id SKIP $skip LIMIT $limit
RETURN t.id AS id, t.key AS key, coalesce(t.name, t.key) AS name,
       coalesce(t.taught_types[0], t.type) AS type, statements;

// name: term
MATCH (t:CgTerm {id: $id})
RETURN t.id AS id, t.key AS key, coalesce(t.name, t.key) AS name, t.type AS type, t.value AS value,
       COUNT { MATCH (t)<-[:SUBJECT|OBJECT|MENTIONS]-(s:CgStatement) RETURN DISTINCT s } AS total,
       COLLECT { MATCH (a:CgAlias {term: t.id}) RETURN DISTINCT a.key AS key ORDER BY key } AS aliases,
       [(t)-[l:REFERS_TO]->(r) WHERE l.confidence IS NOT NULL | coalesce(l.iri, r.iri)][0] AS iri;

// name: statements_about
// First come those that join the term to another, since they can be followed.
MATCH (t:CgTerm {id: $id})<-[r:SUBJECT|OBJECT|MENTIONS]-(s:CgStatement)
WITH s, min(type(r) = 'MENTIONS') AS aside
ORDER BY aside, COUNT { (s)-[:SUBJECT|OBJECT]->() } DESC, s.confidence DESC, s.id
SKIP $skip LIMIT $limit;

// name: statement
MATCH (s:CgStatement {id: $id});

// name: statement_columns
RETURN s.id AS id, s.subject AS subject, s.predicate AS predicate, s.object AS object,
       s.negated AS negated, s.hedged AS hedged, s.confidence AS confidence,
       s.modality AS modality, s.source AS source, s.condition AS condition,
       [(s)-[r:SUBJECT]->(t) | t {.id, .key, label: t.name, name: r.name, start: r.start, end: r.end}][0]
         AS subject_term,
       [(s)-[r:OBJECT]->(t) | t {.id, .key, label: t.name, name: r.name, start: r.start, end: r.end}][0]
         AS object_term,
       [(s)<-[:STATES]-(sentence) | sentence.id][0] AS sentence;

// name: source
MATCH (:CgStatement {id: $id})<-[:STATES]-(s:CgSentence)<-[:HAS_SENTENCE]-(d:CgDocument)
RETURN s.text AS text, coalesce(d.title, d.name) AS document, d.url AS url,
       toString(d.date) AS date, CASE WHEN d.page_starts IS NOT NULL THEN s.page END AS page,
       [(d)-[:HAS_SENTENCE]->(o) WHERE o.position = s.position - 1 | o.text][0] AS before,
       [(d)-[:HAS_SENTENCE]->(o) WHERE o.position = s.position + 1 | o.text][0] AS after,
       COLLECT {
         MATCH (s)-[l:LINKS_TO]->(r) WHERE l.origin IS NOT NULL
         RETURN {start: l.start, end: l.end, iri: coalesce(l.iri, r.iri), confidence: l.confidence}
         ORDER BY l.start
       } AS links;
