// What is denied, or only suggested, about a term
// $term: a phrase, e.g. zinc
MATCH (:CgTerm {key: $term})<-[:SUBJECT|OBJECT]-(s:CgStatement)<-[:STATES]-(sentence)
WHERE s.negated OR s.hedged
RETURN DISTINCT s.subject AS subject, s.predicate AS predicate, s.object AS object,
       s.negated AS negated, s.hedged AS hedged, sentence.text AS sentence
ORDER BY sentence, subject, predicate, object LIMIT $limit;
