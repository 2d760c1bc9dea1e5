// name: describe
MATCH (m:CgMemory) RETURN m.schema AS schema, m.indexes AS indexes, m.restoring AS restoring,
                          coalesce(m.migrations, []) AS migrations,
                          EXISTS { (:CgUnstated) } AS unstated;

// name: await_indexes
CALL db.awaitIndexes(600);

// name: mark_indexes
MERGE (m:CgMemory {id: 'memory'}) ON CREATE SET m += $new, m.undecided = ['sentence', 'query']
SET m.indexes = $indexes;

// name: lock
// Each value that the constrained property has had stays locked until the transaction ends.
CREATE (l:CgLock) FOREACH (name IN $locks.names | SET l.name = name) DELETE l;

// name: open
MERGE (m:CgMemory {id: 'memory'}) ON CREATE SET m += $new, m.undecided = ['sentence', 'query'];

// name: memory
MATCH (m:CgMemory);

// name: finish
FINISH;

// name: mark
// Setting a property takes the node's lock before the marks are read.
SET m.locked = true REMOVE m.locked
WITH m, coalesce(m.writes, []) AS writes
SET m.writes = (writes + $mark)[-200..]
RETURN $mark IN writes AS committed;

// name: counts
RETURN COUNT { (:CgExample) } AS examples,
       COUNT { (e:CgExample) WHERE e.starter } AS starter_examples,
       COUNT { (:CgSubnet) } AS query_examples,
       COUNT { (q:CgSubnet) WHERE q.starter } AS starter_queries,
       COUNT { (:CgSchemaExample) } AS schema_examples,
       COUNT { (:CgResource) } AS resources,
       COUNT { (:CgReplaced) } AS replaced_examples,
       COUNT { (:CgRejection) } AS rejections,
       COUNT { (:CgState) } AS states,
       COUNT { (:CgWord) } AS words,
       COUNT { (:CgWord)-[:MINED]->() } AS word_pairs,
       COUNT { (:CgDocument) } AS documents,
       COUNT { (:CgSentence) } AS sentences,
       COUNT { (:CgImport) } AS imported_graphs,
       COUNT { (:CgStatement) } AS statements,
       COUNT { (:CgTerm) } AS terms,
       COUNT { (:CgAlias) } AS aliases,
       COUNT { (:CgSentence)-[:LINKS_TO]->() } AS links;

// name: outdated
MATCH (d:CgDocument) WHERE NOT d.learner ENDS WITH $state
MATCH (d)-[:HAS_SENTENCE]->(s:CgSentence) WHERE NOT s.learner ENDS WITH $state
RETURN count(s) AS sentences;
