// The terms that the most statements name
MATCH (t:CgTerm) WHERE t.key IS NOT NULL
RETURN t.key AS term, COUNT { (t)<-[:SUBJECT|OBJECT|MENTIONS]-() } AS statements
ORDER BY statements DESC, term LIMIT $limit;
