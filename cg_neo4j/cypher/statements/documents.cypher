// name: headers
MATCH (d:CgDocument) WHERE d.source_key IN $keys
RETURN d.source_key AS key, d.id AS id, d.version AS version, d.size AS size,
       d.read_fields AS read_fields, d.min_confidence AS min_confidence,
       [(d)<-[:HOLDS]-(f:CgFile) | f.address] AS files,
       [(d)-[r:READ_FROM]->(n) | [elementId(n), r.id, r.property]] AS nodes;

// name: taken
RETURN COLLECT { MATCH (d:CgDocument) WHERE d.id IN $ids RETURN d.id }
       + COLLECT { MATCH (d:CgRetired) WHERE d.id IN $ids AND d.source_key IS NOT NULL RETURN d.id }
       AS ids;

// name: listing
// A document with no `learner` holds imported graphs.
MATCH (d:CgDocument) WHERE d.id > $after
  AND ($learner IS NULL OR d.learner <> $learner
       OR (d.learner IS NOT NULL AND coalesce(d.min_confidence, -1) <> $least))
RETURN d.id AS id, d.size AS size ORDER BY d.id LIMIT 2000;

// name: named
MATCH (d:CgDocument|CgRetired)
WHERE d.source_key IS NOT NULL
  AND (any(place IN $places WHERE place IN [d.id, d.source, d.url]) OR d.source STARTS WITH $folder)
RETURN d.id AS id, d.name AS name, d.source AS source, d.size AS size ORDER BY d.source;

// name: called
MATCH (d:CgDocument) WHERE d.name = $name
RETURN d.id AS id, d.name AS name, d.source AS source, d.size AS size ORDER BY d.source;

// name: whole
MATCH (d:CgDocument) WHERE d.id IN $ids
RETURN d {.*, text: CASE WHEN $with_text THEN d.text END} AS properties ORDER BY d.id;

// name: by_id
// A retired document is still held by its file, so it can come back or be forgotten.
CALL () {
  MATCH (d:CgDocument) WHERE d.id IN $ids RETURN d
  UNION ALL
  MATCH (d:CgRetired) WHERE d.id IN $ids AND d.source_key IS NOT NULL RETURN d
};

// name: unretired
MATCH (d:CgDocument) WHERE d.id IN $ids;

// name: within
CALL (d) {
  RETURN d AS n
  UNION ALL
  MATCH (d)-[:HAS_SENTENCE|HAS_GRAPH|RETIRED]->(g:CgGraph|CgRetired)
  UNWIND [g] + [(g)-[:STATES|HAS_NODE]->(part:CgStatement|CgConcept|CgRelation) | part] AS n
  RETURN n
};

// name: delete
CALL (d) { MATCH (d)-[:RETIRED]->(n:CgRetired) DETACH DELETE n }
CALL (d) { MATCH (c:CgEntityCorrection {document: d.id}) DETACH DELETE c }
CALL (d) { MATCH (c:CgCounterexample {document: d.id}) DETACH DELETE c }
WITH d, [(d)<-[:HOLDS]-(f:CgFile) | f] AS files
DETACH DELETE d
WITH collect(files) AS all
UNWIND all AS files
UNWIND files AS f
WITH DISTINCT f WHERE NOT EXISTS { (f)-[:HOLDS]->() }
DETACH DELETE f;

// name: merge
UNWIND $rows AS row
MERGE (d:CgDocument {id: row.id}) SET d += row;

// name: mark
MATCH (d:CgDocument) WHERE d.id IN $ids SET d += $marks;

// name: graphs
MATCH (d:CgDocument) WHERE d.id IN $ids
MATCH (d)-[:HAS_SENTENCE|HAS_GRAPH]->(g:CgGraph);

// name: graphs_by_id
MATCH (g:CgGraph) WHERE g.id IN $ids;

// name: with_keys
MATCH (d:CgDocument)-[:HAS_SENTENCE]->(s:CgSentence) WHERE s.key IN $keys
RETURN d.id AS id, d.size AS size, min(s.learner) AS learner ORDER BY id;

// name: bare_graphs
RETURN g.id AS id, g.text AS text, g.confidence AS confidence, nodes, edges;

// name: columns
RETURN g.id AS id, g.text AS text, nodes, edges, g:CgExample AS taught, g.position AS position,
       g.cgif AS cgif, g.start AS start, g.confidence AS confidence,
       [(d:CgDocument)-[:HAS_SENTENCE|HAS_GRAPH]->(g) | d.id][0] AS document,
       CASE WHEN NOT g:CgUnstated THEN g.structure END AS structure,
       [(g)-[link:LINKS_TO]->(r) WHERE link.origin IS NOT NULL
        | [link.start, link.end, coalesce(link.iri, r.iri), link.confidence,
           CASE WHEN r:CgProperty THEN 'property' WHEN r:CgClass THEN 'class' ELSE 'resource' END]
       ] AS links;
