// The pairs of part-of-speech tags that the examples join most often
MATCH (a:CgTag)-[m:MINED]->(b:CgTag) WHERE a.name IS NOT NULL AND m.drawn > 0
RETURN a.name AS source, b.name AS target, m.drawn AS drawn, m.seen AS seen,
       m.probability AS probability, m.distance AS distance
ORDER BY drawn DESC, source, target LIMIT $limit;
