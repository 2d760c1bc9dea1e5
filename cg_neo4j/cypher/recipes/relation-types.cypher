// Each type of relation, with its number of relationships and the surest of them
MATCH (a:CgTerm)-[r:!FACT]->(b) WHERE r.cg_property IS NOT NULL
WITH a, r, b ORDER BY r.confidence DESC, a.name, b.name
WITH type(r) AS relation, count(*) AS relationships, collect([a.name, b.name])[0] AS ends
RETURN relation, relationships, ends[0] AS subject, ends[1] AS object
ORDER BY relationships DESC, relation LIMIT $limit;
