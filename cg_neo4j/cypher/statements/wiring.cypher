// name: by_id
UNWIND $ids AS id
MATCH (g:CgGraph {id: id});

// name: structures
MATCH (d:CgDocument)-[:HAS_SENTENCE]->(g) WHERE g.structure IS NOT NULL AND NOT g:CgUnstated
RETURN id, g.text AS text, d.id AS document, g.structure AS structure;

// name: parted
MATCH (p:CgParting) WHERE p.document IN $documents RETURN p.id AS id;

// name: terms
MATCH (a:CgAlias) WHERE a.id IN $ids RETURN a.id AS id, a.term AS term;

// name: using
// A row is a term and some of its senses.
UNWIND $rows AS row
CALL (row) {
  MATCH (t:CgTerm {id: row[0]})<-[r:NAMES|SUBJECT|OBJECT|MENTIONS|SOURCE]-(n:CgSentence|CgStatement)
  WHERE coalesce(r.own, t.id) IN row[1]
  MATCH (n)<-[:STATES*0..1]-(g:CgSentence)
  RETURN g
  UNION ALL
  MATCH (:CgTerm {id: row[0]})<-[r:ATTESTS]-(g:CgSentence)
  WHERE coalesce(r.own[0], r.subject) IN row[1]
  RETURN g
  UNION ALL
  MATCH (g)-[r:ATTESTS {object: row[0]}]->()
  USING INDEX r:ATTESTS(object, subject)
  WHERE r.subject IS NOT NULL AND coalesce(r.own[1], r.object) IN row[1]
  RETURN g
}
RETURN DISTINCT g.id AS id ORDER BY id;

// name: erase
CALL (g) { MATCH (g)-[r:NAMES]->(:CgTerm) WHERE r.start IS NOT NULL DELETE r }
CALL (g) {
  MATCH (g)-[:STATES]->(s:CgStatement)
  CALL (s) { MATCH ()-[fact:FACT {statement: s.id}]->() DELETE fact }
  MATCH (s)-[r:SUBJECT|OBJECT|MENTIONS|SOURCE|CLAUSE]->(:CgTerm|CgStatement)
  WHERE r.start IS NOT NULL
  DELETE r
}
MATCH (g)-[r:ATTESTS]->(:CgTerm) WHERE r.subject IS NOT NULL
WITH r, r.subject AS subject, r.object AS object
DELETE r
RETURN DISTINCT subject, object;

// name: draw
// An edge is its type, the numbers of its ends among the nodes, and its properties. Each node is
// looked up once, as a list that is empty if the user has deleted it.
WITH [id IN $drawn.graphs | COLLECT { MATCH (n:CgGraph {id: id}) RETURN n }]
     + [id IN $drawn.statements | COLLECT { MATCH (n:CgStatement {id: id}) RETURN n }]
     + [id IN $drawn.terms | COLLECT { MATCH (n:CgTerm {id: id}) RETURN n }] AS nodes
FOREACH (edge IN $drawn.edges | FOREACH (a IN nodes[edge[1]] | FOREACH (b IN nodes[edge[2]] |
  CREATE (a)-[r:$(edge[0])]->(b) SET r = edge[3])));
