// What a term does something to: "What does coffee reduce?"
// $term: the subject, e.g. coffee
// $verb: a verb in any tense, with its preposition if it has one, e.g. reduces
MATCH (:CgTerm {key: $term})-[f:FACT {verb: $verb}]->()
RETURN f.object AS object, count(*) AS statements, max(f.confidence) AS confidence
ORDER BY statements DESC, confidence DESC, object LIMIT $limit;
