// The stored documents
MATCH (d:CgDocument) WHERE d.id IS NOT NULL
RETURN d.name AS name, d.title AS title, d.size AS graphs, d.learner AS learner, d.source AS source
ORDER BY name, source LIMIT $limit;
