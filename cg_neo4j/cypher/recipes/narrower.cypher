// The terms that narrow a noun: "pancreatic cancer" for "cancer"
// $term: a noun, e.g. engine
MATCH (t:CgTerm {head: $term})
RETURN t.key AS term, COUNT { (t)<-[:SUBJECT|OBJECT|MENTIONS]-() } AS statements
ORDER BY statements DESC, term LIMIT $limit;
