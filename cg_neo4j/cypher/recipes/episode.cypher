// A taught sentence's episode: each action with its Q-value
// $sentence: the sentence or its first words, e.g. The
MATCH (e:CgExample) WHERE e.text STARTS WITH $sentence
WITH e ORDER BY size(e.text), e.text LIMIT 1
MATCH (e)-[:HAS_EPISODE]->()-[:STARTS_AT]->()-[:ACTION*0..]->(state:CgState)
WITH DISTINCT state
MATCH (state)-[a:ACTION]->()
RETURN state.step AS step, state.words_left AS words_left, a.type AS action, a.word AS word,
       a.target AS target, a.q AS q
ORDER BY step;
