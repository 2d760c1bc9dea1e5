// name: aliases
MATCH (a:CgAlias) WHERE $keys IS NULL OR a.key IN $keys
RETURN a.key AS key, a.term AS term ORDER BY a.term, a.key;

// name: merge
UNWIND $rows AS row
MERGE (t:CgTerm {key: row[0]}) ON CREATE SET t.head = row[1];

// name: attach
// A row is a statement's id and its roles. A role whose phrase is an alias keeps that phrase's own
// `key`, by which merged terms can be parted again.
UNWIND $rows AS row
MATCH (s:CgStatement {id: row[0]})
CALL (s, row) {
  UNWIND row[1] AS role
  MATCH (t:CgTerm {key: role[5]})
  FOREACH (_ IN CASE role[0] WHEN 'SUBJECT' THEN [1] END |
    CREATE (s)-[:SUBJECT {key: role[1], name: role[2], start: role[3], end: role[4]}]->(t))
  FOREACH (_ IN CASE role[0] WHEN 'OBJECT' THEN [1] END |
    CREATE (s)-[:OBJECT {key: role[1], name: role[2], start: role[3], end: role[4]}]->(t))
  FOREACH (_ IN CASE role[0] WHEN 'MENTIONS' THEN [1] END |
    CREATE (s)-[:MENTIONS {key: role[1], name: role[2], start: role[3], end: role[4]}]->(t))
  RETURN collect(CASE role[0] WHEN 'SUBJECT' THEN t END)[0] AS subject,
         collect(CASE role[0] WHEN 'OBJECT' THEN t END)[0] AS object
}
WITH s, subject, object
WHERE subject IS NOT NULL AND object IS NOT NULL AND NOT (s.negated OR s.hedged)
CREATE (subject)-[:FACT {statement: s.id, verb: s.verb, subject: s.subject, predicate: s.predicate,
                         object: s.object, confidence: s.confidence}]->(object);

// name: detach
// Takes the roles off every statement in which a phrase with one of the keys points to the term.
MATCH (:CgTerm {key: $term})<-[moved:SUBJECT|OBJECT|MENTIONS]-(s:CgStatement)
WHERE coalesce(moved.key, $term) IN $keys
WITH DISTINCT s
CALL (s) { MATCH ()-[fact:FACT {statement: s.id}]->() DELETE fact }
MATCH (s)-[r:SUBJECT|OBJECT|MENTIONS]->(t:CgTerm)
WITH s, r, [type(r), coalesce(r.key, t.key), r.name, r.start, r.end] AS role
DELETE r
RETURN s.id AS id, collect(role) AS roles;

// name: prune
MATCH (t:CgTerm) WHERE t.key IN $keys
  AND NOT EXISTS { (t)<-[:SUBJECT|OBJECT|MENTIONS]-(:CgStatement) }
DETACH DELETE t;

// name: any_links
// Both counts come from the count store, without a scan.
CALL () { MATCH (:CgSentence)-[r:LINKS_TO]->() RETURN count(r) AS links }
CALL () { MATCH (:CgTerm)-[r:REFERS_TO]->() RETURN count(r) AS references }
RETURN links + references > 0 AS linked;

// name: set_aliases
UNWIND $keys AS key
MERGE (a:CgAlias {key: key}) SET a.term = $term;

// name: drop_alias
MATCH (a:CgAlias {key: $key}) DETACH DELETE a;
