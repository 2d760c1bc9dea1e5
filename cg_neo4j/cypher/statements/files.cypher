// name: hold
UNWIND $rows AS row
MATCH (d:CgDocument {source_key: row[0]})
MERGE (f:CgFile {id: row[1]}) ON CREATE SET f.address = row[2], f.name = row[3]
MERGE (d)<-[:HOLDS]-(f);

// name: join
UNWIND $rows AS row
MATCH (d:CgDocument {source_key: row[0]})
MATCH (n) WHERE elementId(n) = row[1]
CALL (d, n) {
  MATCH (d)-[old:READ_FROM]->(other) WHERE other <> n AND old.property IS NOT NULL DELETE old
}
MERGE (d)-[r:READ_FROM]->(n) SET r.id = row[2], r.property = row[3];

// name: joined
UNWIND $nodes AS node
MATCH (n)<-[r:READ_FROM]-(d:CgDocument) WHERE elementId(n) = node AND r.property IS NOT NULL
RETURN node, d.source AS source, d.name AS name, d.text_hash AS text_hash, r.id AS id,
       r.property AS property
ORDER BY source;

// name: unjoined
MATCH (d:CgDocument) WHERE d.source STARTS WITH $prefix AND NOT EXISTS { (d)-[:READ_FROM]->() }
RETURN d.source AS source ORDER BY source;

// name: known
UNWIND $ids AS id
MATCH (f:CgFile {id: id}) WHERE EXISTS { (f)-[:HOLDS]->(:CgDocument|CgRetired) }
RETURN f.address AS address;

// name: held
UNWIND $ids AS id
MATCH (f:CgFile {id: id})-[:HOLDS]->(d:CgDocument|CgRetired)
RETURN f.address AS address,
       [d.id, d.size, d.name, d.source, d.text_hash, d.url, d.title, d.date, d.meta_id IS NOT NULL,
        COUNT { (d)<-[:HOLDS]-(:CgFile) } > 1, d:CgRetired] AS document;

// name: alike
CALL () {
  MATCH (f:CgFile) WHERE f.name IN $names RETURN f
  UNION
  MATCH (d:CgDocument)<-[:HOLDS]-(f:CgFile) WHERE d.text_hash IN $hashes RETURN f
}
RETURN f.address AS address ORDER BY address;

// name: within
MATCH (f:CgFile) WHERE f.address IN $places OR any(top IN $folders WHERE f.address STARTS WITH top)
RETURN f.address AS address ORDER BY address;

// name: holders
MATCH (f:CgFile)-[:HOLDS]->(d)
RETURN d.id AS id, collect(f.address) AS addresses;

// name: known_by_url
// Format version 1 took a URL for a document's identity, and kept no path of a single file.
MATCH (d:CgDocument) WHERE d.source_key IN $keys AND d.source = d.url AND d.meta_id IS NULL
RETURN d.id AS id, d.url AS url, d.name AS name, d.text_hash AS text_hash,
       EXISTS { (d)<-[:HOLDS]-(:CgFile) } AS held;

// name: texts
RETURN d.id AS id, coalesce(d.text, '') AS text;

// name: rename
WITH d, $sources[d.id] AS new
WHERE NOT EXISTS { (:CgDocument {source_key: new[1]}) }
  AND NOT EXISTS { (:CgRetired {source_key: new[1]}) }
SET d.source = new[0], d.source_key = new[1]
RETURN d.id AS id;

// name: contain
WITH d WHERE d.container = $old SET d.container = $new;

// name: move
MATCH (f:CgFile {id: $old}) WHERE NOT EXISTS { (:CgFile {id: $id}) }
SET f.id = $id, f.address = $address, f.name = $name;

// name: release
// A document that no other file holds is left as it is, and returned.
WITH d, [(d)<-[:HOLDS]-(f:CgFile) WHERE NOT f.address IN $addresses[d.id] | f.address] AS others
CALL (d, others) {
  MATCH (d)<-[r:HOLDS]-(f:CgFile) WHERE others <> [] AND NOT f.address IN others
  SET d.container = CASE d.container WHEN f.address THEN others[0] ELSE d.container END
  DELETE r
  WITH f WHERE NOT EXISTS { (f)-[:HOLDS]->() }
  DETACH DELETE f
}
WITH d WHERE others = []
RETURN d.id AS id;
