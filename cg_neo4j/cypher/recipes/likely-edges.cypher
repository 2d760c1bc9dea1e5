// The likeliest edges to and from a word, as mined from the examples (equation 6)
// $word: a word, e.g. of
MATCH (:CgWord {name: $word})-[m:MINED]-() WHERE m.drawn > 0
RETURN startNode(m).name AS source, endNode(m).name AS target, m.probability AS probability,
       m.drawn AS drawn, m.seen AS seen, m.distance AS distance
ORDER BY probability DESC, drawn DESC, source, target LIMIT $limit;
