// The plain facts with a verb
// $verb: a verb in any tense, with its preposition if it has one, e.g. discovered
MATCH (s:CgStatement {verb: $verb}) WHERE NOT s.negated AND NOT s.hedged
RETURN coalesce([(s)-[:SUBJECT {indirect: true}]->(x) | x.name][0], s.subject) AS subject,
       s.predicate AS predicate,
       coalesce([(s)-[:OBJECT {indirect: true}]->(x) | x.name][0], s.object) AS object,
       s.confidence AS confidence,
       COLLECT {
         MATCH (a)-[f:FACT {statement: s.id}]->() WHERE s.verb = 'be' OR EXISTS { (s)-[:SUBJECT]->(a) }
         UNWIND [x IN [f.time, f.place, f.amount] WHERE x IS NOT NULL] + coalesce(f.qualifiers, []) AS x
         WITH DISTINCT x WHERE NOT s.subject + ' ' + s.object CONTAINS x RETURN x ORDER BY x
       } AS qualifiers
ORDER BY confidence DESC, subject, object LIMIT $limit;
