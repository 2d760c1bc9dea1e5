// The typed relations, the surest first, each with the text behind it
// $term: optional: only those with this at one end, e.g. Marie Curie
// $property: optional: only those of this type, e.g. spouse
CALL () {
  MATCH (:CgTerm)-[r:!FACT]->() WHERE $term IS NULL RETURN r
  UNION
  MATCH (t:CgTerm)
  WHERE t.id IN [] + $term OR t.key = $term OR (t:CgPerson AND t.head IN [] + $term)
  MATCH (t)-[r:!(FACT|NAMES|SUBJECT|OBJECT|MENTIONS|ATTESTS)]-() RETURN r
}
// The mark tells them from your own relationships of the same type.
WITH r WHERE r.cg_property IS NOT NULL
  AND ($property IS NULL OR toLower($property) IN [toLower(type(r)), toLower(r.cg_property)])
RETURN startNode(r).name AS subject, type(r) AS relation, endNode(r).name AS object,
       r.confidence AS confidence, r.time AS time, r.amount AS amount, r.text AS text
ORDER BY confidence DESC, subject, relation, object, time, amount LIMIT $limit;
