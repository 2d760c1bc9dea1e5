// name: all
MATCH (s:CgSubnet);

// name: by_key
MATCH (s:CgSubnet) WHERE s.key IN $keys;

// name: holding
MATCH (s:CgSubnet) WITH s, toLower(s.text) AS text
WHERE all(word IN $words WHERE text CONTAINS word);

// name: columns
RETURN s.id AS id, s.text AS text, s.starter AS starter,
       [(s)-[:HAS_KEYWORD]->(k:CgKeyword)
        | [k.index, k.label, k.form, k.start, k.end,
           head([(k)-[:HANGS_FROM]->(parent:CgKeyword) | parent.index])]] AS keywords
ORDER BY s.key;

// name: erase
CALL (s) { MATCH (s)-[:HAS_KEYWORD]->(k:CgKeyword) DETACH DELETE k }
DETACH DELETE s;

// name: create
UNWIND $rows AS row
CREATE (s:CgSubnet) SET s = row.properties
WITH s, row
CALL (s, row) {
  UNWIND row.keywords AS keyword
  CREATE (s)-[:HAS_KEYWORD]->(k:CgKeyword) SET k = keyword
  RETURN collect(k) AS keywords
}
UNWIND row.edges AS edge
WITH keywords[edge[0]] AS child, keywords[edge[1]] AS parent
CREATE (child)-[:HANGS_FROM]->(parent);

// name: texts
MATCH (s:CgSubnet) RETURN s.key AS key, s.text AS text ORDER BY key;

// name: count
RETURN COUNT { (:CgSubnet) } AS count;

// name: stamp
RETURN COUNT { (:CgSubnet) } AS count,
       head(COLLECT { MATCH (m:CgMemory) RETURN m.writes[-1] }) AS write;

// name: fingerprint
MATCH (s:CgSubnet)
RETURN s.starter AS starter, count(s) AS count, sum(s.checksum) AS checksum;
