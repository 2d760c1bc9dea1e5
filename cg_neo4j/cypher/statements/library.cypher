// name: all
MATCH (d:CgDocument)
WITH d ORDER BY toLower(coalesce(d.title, d.name)), d.id SKIP $skip LIMIT $limit;

// name: by_id
UNWIND $ids AS id
MATCH (d:CgDocument {id: id});

// name: columns
RETURN d.id AS id, d.name AS name, d.title AS title, d.url AS url, toString(d.date) AS date,
       COUNT { (d)-[:HAS_SENTENCE]->() } AS sentences, left(d.text, 160) AS opening;

// name: count
RETURN COUNT { (:CgDocument) } AS count;

// name: names
MATCH (d:CgDocument)
RETURN d.id AS id, d.name + ' ' + coalesce(d.title, '') AS words
ORDER BY toLower(coalesce(d.title, d.name)), d.id;

// name: stretch
MATCH (d:CgDocument {id: $id})
RETURN CASE WHEN $end IS NULL THEN substring(d.text, $start)
            ELSE substring(d.text, $start, $end - $start) END AS text;

// name: sentence
MATCH (s:CgGraph {id: $id});

// name: keyed
MATCH (s:CgSentence {key: $key});

// name: place
MATCH (s)<-[:HAS_SENTENCE]-(d:CgDocument)
RETURN d.id AS document, coalesce(d.title, d.name) AS title, s.start AS start
ORDER BY document, start LIMIT 1;

// name: outdated
MATCH (d:CgDocument) WHERE d.learner <> $learner
MATCH (d)-[:HAS_SENTENCE]->(s:CgSentence) WHERE s.learner <> $learner
RETURN count(s) AS count;

// name: structures
UNWIND $ids AS id
MATCH (s:CgGraph {id: id}) WHERE s.structure IS NOT NULL
RETURN id, s.structure AS structure;
