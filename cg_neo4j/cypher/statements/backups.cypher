// `Ours` stands for any of cgneo's labels.

// name: nodes
// Each row costs more than its content, so a node brings its relationships, unless it is a hub.
MATCH (n:Ours)
RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties,
       CASE WHEN COUNT { (n)-->() } > $hub THEN []
       ELSE [(n)-[r]->(b) | [elementId(b), type(r), properties(r)]] END AS leaving;

// name: other_relationships
MATCH (a:Ours) WHERE COUNT { (a)-->() } > $hub
MATCH (a)-[r]->(b)
RETURN elementId(a) AS source, elementId(b) AS target, type(r) AS type, properties(r) AS properties
UNION ALL
MATCH (b:Ours)<-[r]-(a) WHERE NOT a:Ours
RETURN elementId(a) AS source, elementId(b) AS target, type(r) AS type, properties(r) AS properties;

// name: is_free
MATCH (m:CgMemory)
RETURN m.restoring IS NOT NULL OR NOT EXISTS { (n:Ours) WHERE NOT n:CgMemory } AS free;

// name: begin
MATCH (m:CgMemory) SET m.restoring = true;

// name: delete_relationships
// Apart from the nodes, since a hub's would not fit one transaction.
MATCH (:Ours)-[r]-() WITH DISTINCT r LIMIT $limit DELETE r RETURN count(*) AS deleted;

// name: delete_nodes
MATCH (n:Ours) WHERE NOT n:CgMemory WITH n LIMIT $limit DETACH DELETE n RETURN count(*) AS deleted;

// name: create_nodes
UNWIND $rows AS row
CREATE (n:$($labels)) SET n = row[1]
RETURN row[0] AS old, elementId(n) AS new;

// name: create_relationships
UNWIND $rows AS row
MATCH (a) WHERE elementId(a) = row[0]
MATCH (b) WHERE elementId(b) = row[1]
CREATE (a)-[r:$($type)]->(b) SET r = row[2];

// name: end
MATCH (m:CgMemory)
WITH m, m {.indexes, .writes} AS own
SET m = $properties SET m += own SET m:$($labels);

// name: memory
MATCH (m:CgMemory) RETURN elementId(m) AS id;
