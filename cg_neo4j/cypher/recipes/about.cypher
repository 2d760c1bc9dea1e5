// The plain facts that a term, or a narrower one, takes part in
// $term: a phrase, e.g. coffee
CALL () {
  MATCH (t:CgTerm {key: $term}) RETURN t
  UNION
  MATCH (t:CgTerm {head: $term}) RETURN t
}
MATCH (t)<-[:SUBJECT|OBJECT]-(s:CgStatement)<-[:STATES]-()<-[:HAS_SENTENCE]-(d)
WHERE NOT s.negated AND NOT s.hedged
RETURN DISTINCT s.subject AS subject, s.predicate AS predicate, s.object AS object,
       s.confidence AS confidence, d.name AS document
ORDER BY confidence DESC, subject, predicate, object, document LIMIT $limit;
