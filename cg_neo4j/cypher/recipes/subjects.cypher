// What does something to a term, or to a narrower one: "What prevents scurvy?"
// $verb: a verb in any tense, with its preposition if it has one, e.g. prevents
// $term: the object, e.g. scurvy
CALL () {
  MATCH (t:CgTerm {key: $term}) RETURN t
  UNION
  MATCH (t:CgTerm {head: $term}) RETURN t
}
MATCH (t)<-[f:FACT {verb: $verb}]-()
RETURN f.subject AS subject, f.object AS object, count(*) AS statements,
       max(f.confidence) AS confidence
ORDER BY statements DESC, confidence DESC, subject, object LIMIT $limit;
