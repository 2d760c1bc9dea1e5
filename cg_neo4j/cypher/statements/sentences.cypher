// name: stored
UNWIND $documents AS id
MATCH (:CgDocument {id: id})-[:HAS_SENTENCE|HAS_GRAPH]->(g:CgGraph)
RETURN id AS document, g {.id, .text, .position, .start, .end, .page, .learner, .parse_hash,
                          .confidence} AS graph
ORDER BY g.position;

// name: create
UNWIND $rows AS row
CREATE (g:CgGraph)
WITH g, row;

// name: undraft
UNWIND $rows AS row
MATCH (g:CgDraft {draft: row.draft})
REMOVE g:CgDraft SET g:CgGraph
WITH g, row;

// name: join
MATCH (d:CgDocument {id: row.document})
SET g = row.properties
FOREACH (_ IN CASE WHEN NOT row.imported THEN [1] END | SET g:CgSentence CREATE (d)-[:HAS_SENTENCE]->(g))
FOREACH (_ IN CASE WHEN row.imported THEN [1] END | SET g:CgImport, g.cgif = row.cgif CREATE (d)-[:HAS_GRAPH]->(g))
WITH g, row;

// name: update
UNWIND $rows AS row
MATCH (g:CgGraph {id: row.properties.id})
SET g += row.properties
WITH g, row;

// name: put_off
FOREACH (_ IN CASE WHEN NOT row.imported THEN [1] END | SET g:CgUnstated)
WITH g, row;

// name: state
REMOVE g:CgUnstated
FOREACH (statement IN row.statements | CREATE (g)-[:STATES]->(s:CgStatement) SET s = statement)
WITH g, row;

// name: restate
CALL (row) {
  UNWIND row.statements AS statement
  MATCH (s:CgStatement {id: statement.id}) SET s += statement
};

// name: finish
FINISH;

// name: by_id
UNWIND $ids AS id
MATCH (g:CgGraph {id: id});

// name: hashes
RETURN id, CASE WHEN NOT g:CgUnstated THEN g.parse_hash END AS hash;

// name: retract
CALL (g) { MATCH (g)-[:STATES]->(s:CgStatement) DETACH DELETE s };

// name: unstate
SET g:CgUnstated;

// name: unstated
MATCH (g:CgUnstated) RETURN g.id AS id, g.text AS text ORDER BY id;

// name: last_writes
MATCH (m:CgMemory) RETURN m.writes[-2..] AS marks;

// name: take_up
MATCH (d:CgDocument)-[:HAS_SENTENCE]->(g) WHERE g:CgUnstated
REMOVE g:CgUnstated
RETURN id, d.id AS document;

// name: clear
CALL (g) { MATCH (g)-[:HAS_NODE]->(n:CgConcept|CgRelation) DETACH DELETE n };

// name: discard
CALL (g) { MATCH (g)-[r]-(other) WHERE NOT (r:HAS_NODE AND other:CgConcept|CgRelation) WITH DISTINCT r DELETE r }
REMOVE g:CgGraph:CgSentence:CgImport:CgUnstated:CgPassage
SET g:CgDraft SET g = {drafted: 0};

// name: draft
UNWIND $rows AS row
CREATE (g:CgDraft {draft: row.draft, drafted: timestamp()})
WITH g, row;

// name: drafted
MATCH (g:CgDraft) WHERE g.draft IN $drafts RETURN g.draft AS draft;

// name: stale
MATCH (g:CgDraft) WHERE g.drafted <= timestamp() - 1000 * $seconds;

// name: abandon
SET g.draft = null, g.drafted = 0;

// name: sweep_nodes
MATCH (:CgDraft {drafted: 0})-[:HAS_NODE]->(n:CgConcept|CgRelation)
WITH n LIMIT $limit DETACH DELETE n;

// name: sweep_drafts
MATCH (g:CgDraft {drafted: 0}) WHERE NOT EXISTS { (g)-[:HAS_NODE]->(:CgConcept|CgRelation) }
WITH g LIMIT $limit DETACH DELETE g;

// name: count
RETURN count(*) AS count;
