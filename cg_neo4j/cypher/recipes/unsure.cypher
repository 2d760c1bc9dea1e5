// The stored sentences whose parses are least sure
MATCH (s:CgSentence) WHERE s.confidence IS NOT NULL
WITH s ORDER BY s.confidence, s.id LIMIT $limit
MATCH (s)<-[:HAS_SENTENCE]-(d)
RETURN s.confidence AS confidence, s.text AS sentence, d.name AS document
ORDER BY confidence, sentence;
