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

// name: make_terms
UNWIND $rows AS row
MERGE (t:CgTerm {id: row[0]}) ON CREATE SET t.key = row[1];

// name: names
UNWIND $rows AS row
MATCH (a:CgGraph {id: row[0]}), (b:CgTerm {id: row[1]})
CREATE (a)-[r:NAMES]->(b) SET r = row[2];

// name: attests
UNWIND $rows AS row
MATCH (a:CgGraph {id: row[0]}), (b:CgTerm {id: row[1]})
CREATE (a)-[r:ATTESTS]->(b) SET r = row[2];

// name: subject
UNWIND $rows AS row
MATCH (a:CgStatement {id: row[0]}), (b:CgTerm {id: row[1]})
CREATE (a)-[r:SUBJECT]->(b) SET r = row[2];

// name: object
UNWIND $rows AS row
MATCH (a:CgStatement {id: row[0]}), (b:CgTerm {id: row[1]})
CREATE (a)-[r:OBJECT]->(b) SET r = row[2];

// name: mentions
UNWIND $rows AS row
MATCH (a:CgStatement {id: row[0]}), (b:CgTerm {id: row[1]})
CREATE (a)-[r:MENTIONS]->(b) SET r = row[2];

// name: source
UNWIND $rows AS row
MATCH (a:CgStatement {id: row[0]}), (b:CgTerm {id: row[1]})
CREATE (a)-[r:SOURCE]->(b) SET r = row[2];

// name: clause
UNWIND $rows AS row
MATCH (a:CgStatement {id: row[0]}), (b:CgStatement {id: row[1]})
CREATE (a)-[r:CLAUSE]->(b) SET r = row[2];

// name: fact
UNWIND $rows AS row
MATCH (a:CgTerm {id: row[0]}), (b:CgTerm {id: row[1]})
CREATE (a)-[r:FACT]->(b) SET r = row[2];
