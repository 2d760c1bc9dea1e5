// name: stored
UNWIND $documents AS id
MATCH (:CgDocument {id: id})-[:HAS_SENTENCE]->(s:CgSentence)
RETURN id AS document, s.id AS id, s.passage_hash AS hash ORDER BY s.position;

// name: close
UNWIND $ids AS id
MATCH (p:CgGraph {id: id})
REMOVE p:CgPassage, p.passage_hash, p.passage_text, p.passage_words, p.passage_sentences,
       p.passage_network, p.passage_vector;

// name: open
UNWIND $rows AS row
MATCH (p:CgGraph {id: row.properties.passage_sentences[0]})
SET p:CgPassage, p += row.properties
WITH p, row
// This stores four bytes a number, where SET would store eight.
CALL db.create.setNodeVectorProperty(p, 'passage_vector', row.vector)
UNWIND p.passage_sentences AS id
MATCH (s:CgGraph {id: id}) SET s.passage = p.id;

// name: unindexed
MATCH (d:CgDocument) WHERE d.id IN $ids
  AND EXISTS { (d)-[:HAS_SENTENCE]->(s:CgSentence) WHERE s.passage IS NULL }
RETURN d.id AS id, d.text AS text, d.lines AS lines,
       CASE WHEN 'title' IN d.read_fields THEN d.title END AS title,
       COLLECT { MATCH (d)-[:HAS_SENTENCE]->(s:CgSentence)
                 RETURN [s.start, s.end] ORDER BY s.position } AS spans;
