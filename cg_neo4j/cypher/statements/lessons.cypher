// name: replaced
MATCH (r:CgReplaced) WHERE r.key IN $keys AND r.topic = $topic
RETURN r.key AS key, r.record AS record, r.starter AS starter ORDER BY r.rank;

// name: set_replaced
UNWIND $histories AS history
CALL (history) {
  MATCH (old:CgReplaced {key: history.key, topic: $topic}) DETACH DELETE old
}
WITH history
UNWIND range(0, size(history.versions) - 1) AS rank
CREATE (r:CgReplaced {key: history.key, topic: $topic, rank: rank})
SET r += history.versions[rank];

// name: bundled
MATCH (n:CgExample|CgSubnet|CgReplaced) WHERE n.starter RETURN DISTINCT n.key AS key;
