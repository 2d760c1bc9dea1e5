// name: headers
MATCH (d:CgDocument) WHERE d.id IN $ids
RETURN d.id AS id, d.version AS version, d.learner AS learner, d.container AS container;

// name: listing
// A document with no `learner` holds imported graphs.
MATCH (d:CgDocument) WHERE d.id > $after AND ($learner IS NULL OR d.learner <> $learner)
RETURN d.id AS id, d.size AS size ORDER BY d.id LIMIT 2000;

// name: named
MATCH (d:CgDocument)
WHERE any(place IN $places WHERE place IN [d.id, d.source, d.url, d.container])
   OR d.source STARTS WITH $folder OR d.container STARTS WITH $folder
RETURN d.id AS id, d.name AS name, d.source AS source, d.size AS size ORDER BY d.source;

// name: called
MATCH (d:CgDocument) WHERE d.name = $name
RETURN d.id AS id, d.name AS name, d.source AS source, d.size AS size ORDER BY d.source;

// name: contained
MATCH (d:CgDocument) WHERE d.container IN $addresses OR d.source IN $addresses
RETURN d.id AS id, d.name AS name, d.source AS source, d.size AS size ORDER BY d.source;

// name: whole
MATCH (d:CgDocument) WHERE d.id IN $ids
RETURN d {.*, text: CASE WHEN $with_text THEN d.text END} AS properties ORDER BY d.id;

// name: move
UNWIND $rows AS row
MATCH (d:CgDocument {id: row.id}) SET d.container = row.container;

// name: terms
MATCH (d:CgDocument) WHERE d.id IN $ids
MATCH (d)-[:HAS_SENTENCE]->()-[:STATES]->(:CgStatement)-[:SUBJECT|OBJECT|MENTIONS]->(t:CgTerm)
RETURN collect(DISTINCT t.key) AS keys;

// name: links
MATCH (d:CgDocument) WHERE d.id IN $ids
MATCH (d)-[:HAS_SENTENCE]->(s:CgSentence)
WITH s, [(s)-[link:LINKS_TO]->(r:CgResource) | link {.*, iri: r.iri}] AS links
WHERE s.mentions IS NOT NULL OR links <> []
RETURN s.id AS id, s.text AS text, s.mentions AS mentions, s.linked AS linked, links;

// name: empty
MATCH (d:CgDocument) WHERE d.id IN $ids
MATCH (d)-[:HAS_SENTENCE|HAS_GRAPH]->(g:CgGraph)
CALL (g) {
  MATCH (g)-[:STATES]->(s:CgStatement)
  CALL (s) { MATCH ()-[fact:FACT {statement: s.id}]->() DELETE fact }
  DETACH DELETE s
};

// name: delete
MATCH (d:CgDocument) WHERE d.id IN $ids DETACH DELETE d;

// name: merge
UNWIND $rows AS row
MERGE (d:CgDocument {id: row.id}) SET d = row;

// name: add_sentences
UNWIND $rows AS row
MATCH (d:CgDocument {id: row.document})
CREATE (d)-[:HAS_SENTENCE]->(g:CgGraph:CgSentence) SET g = row.properties
FOREACH (statement IN row.statements | CREATE (g)-[:STATES]->(s:CgStatement) SET s = statement)
WITH g, row;

// name: add_imports
UNWIND $rows AS row
MATCH (d:CgDocument {id: row.document})
CREATE (d)-[:HAS_GRAPH]->(g:CgGraph:CgImport) SET g = row.properties
WITH g, row;

// name: graphs
MATCH (d:CgDocument) WHERE d.id IN $ids
MATCH (d)-[:HAS_SENTENCE|HAS_GRAPH]->(g:CgGraph);

// name: graphs_by_id
MATCH (g:CgGraph) WHERE g.id IN $ids;

// name: columns
RETURN g.id AS id, g.text AS text, nodes, edges, g:CgExample AS taught, g.position AS position,
       g.start AS start, g.confidence AS confidence,
       [(d:CgDocument)-[:HAS_SENTENCE|HAS_GRAPH]->(g) | d.id][0] AS document,
       [(g)-[:STATES]->(s:CgStatement)
        | s {.*, roles: [(s)-[r:SUBJECT|OBJECT|MENTIONS]->(t:CgTerm)
                         | [r.start, r.end, type(r), r.name, t.key, t.head]]}] AS statements,
       [(g)-[link:LINKS_TO]->(r:CgResource)
        | [link.start, link.end, r.iri, link.confidence,
           CASE WHEN r:CgProperty THEN 'property' WHEN r:CgClass THEN 'class' ELSE 'resource' END]
       ] AS links;
