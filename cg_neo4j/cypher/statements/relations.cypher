// name: attested
// A row is the ids of two terms.
UNWIND $rows AS row
MATCH (s)-[e:ATTESTS {object: row[1], subject: row[0]}]->()
USING INDEX e:ATTESTS(object, subject)
MATCH (d:CgDocument)-[:HAS_SENTENCE]->(s);

// name: limits
RETURN row[0] AS subject, e.property AS property, row[1] AS object, e.confidence AS confidence,
       e.time AS time, e.time_value AS time_value, e.amount AS amount,
       e.amount_value AS amount_value, s.id AS sentence, s.text AS text, d.id AS document,
       s.position AS position, e.origin AS origin;

// name: places
, d.name AS name, e.own AS own,
  [(s)-[n:NAMES]->(t) WHERE t.id = row[0] | [n.start, n.end]] AS starts,
  [(s)-[n:NAMES]->(t) WHERE t.id = row[1] | [n.start, n.end]] AS ends
ORDER BY confidence DESC, name, document, position;

// name: drawn
// A row is a term and some objects. The term may have become an alias in this transaction.
UNWIND $rows AS row
CALL (row) {
  MATCH (a:CgTerm {id: row[0]}) RETURN a
  UNION
  MATCH (a:CgAlias {id: row[0]}) RETURN a
}
MATCH (a)-[r:!FACT]->(b) WHERE r.cg_property IS NOT NULL AND b.id IN row[1]
RETURN elementId(r) AS id, [row[0], r.cg_property, b.id, r.time, r.amount] AS key;

// name: delete
UNWIND $rows AS row
MATCH ()-[r]->() WHERE elementId(r) = row[0]
DELETE r;

// name: update
UNWIND $rows AS row
MATCH ()-[r]->() WHERE elementId(r) = row[0]
SET r += row[1];

// name: create
UNWIND $rows AS row
MATCH (a:CgTerm {id: row[0]}), (b:CgTerm {id: row[1]})
CREATE (a)-[r:$(row[2])]->(b) SET r += row[3];

// name: all
MATCH (:CgTerm)-[r:!FACT]->();

// name: around
UNWIND $ids AS id
MATCH (:CgTerm {id: id})-[r:!(FACT|NAMES|SUBJECT|OBJECT|MENTIONS|ATTESTS)]-();

// name: surest
WHERE r.cg_property IS NOT NULL AND r.confidence >= $least
  AND ($properties IS NULL OR r.cg_property IN $properties)
WITH DISTINCT r, startNode(r).id AS subject, endNode(r).id AS object
ORDER BY r.confidence DESC, subject, r.cg_property, object, r.time, r.amount;

// name: limit
LIMIT $limit;

// name: columns
RETURN subject, r.cg_property AS property, object, r.confidence AS confidence, r.origin AS origin,
       r {.time, .time_value, .amount, .amount_value} AS limits,
       COLLECT {
         UNWIND range(0, size(r.sentences) - 1) AS at
         MATCH (d:CgDocument)-[:HAS_SENTENCE]->(s:CgGraph {id: r.sentences[at]})-[e:ATTESTS]->()
         WHERE e.subject = subject AND e.object = object AND e.property = r.cg_property
         WITH at, s, d, max(e.confidence) AS confidence
         RETURN [s.id, s.text, d.name, confidence] ORDER BY at
       } AS evidence;

// name: constraints
SHOW CONSTRAINTS YIELD name, type, entityType, labelsOrTypes, properties, propertyType
WHERE properties IS NOT NULL
RETURN name, type, entityType AS entity, labelsOrTypes[0] AS label, properties,
       propertyType AS holds
ORDER BY name;

// name: in_use
RETURN COLLECT { MATCH (t:CgTerm) UNWIND t.taught_types AS name RETURN DISTINCT name } AS types,
       COLLECT { MATCH ()-[e:ATTESTS]->() WHERE e.subject IS NOT NULL RETURN DISTINCT e.property }
         AS properties;
