// name: all
MATCH (e:CgSchemaExample) RETURN e.key AS key, e.record AS record ORDER BY key;

// name: by_key
MATCH (e:CgSchemaExample) WHERE e.key IN $keys RETURN e.key AS key, e.record AS record;

// name: exchange
// A new version keeps the node, and so what the user has added to it.
CALL () { MATCH (e:CgSchemaExample) WHERE e.key IN $gone DETACH DELETE e }
UNWIND $rows AS row
MERGE (e:CgSchemaExample {key: row.key}) SET e += row;

// name: fingerprint
MATCH (e:CgSchemaExample) RETURN count(e) AS count, sum(e.checksum) AS checksum;

// name: sample
// A key is a hash, so the first few are spread evenly over what was read.
MATCH (s:CgSentence) WHERE s.key IS NOT NULL
WITH s ORDER BY s.key LIMIT $limit
RETURN DISTINCT s.text AS text;
