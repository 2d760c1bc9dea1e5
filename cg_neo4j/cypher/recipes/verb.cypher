// The plain facts with a verb
// $verb: a verb in any tense, with its preposition if it has one, e.g. discovered
MATCH (s:CgStatement {verb: $verb}) WHERE NOT s.negated AND NOT s.hedged
RETURN s.subject AS subject, s.predicate AS predicate, s.object AS object, s.confidence AS confidence
ORDER BY confidence DESC, subject, object LIMIT $limit;
