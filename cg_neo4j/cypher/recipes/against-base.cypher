// The relations between linked entities: those that the base has too, and those that are new to it
// $status: optional: only the known or only the new ones, e.g. known
// $equivalents has the names under which bases say each built-in property, with ^ for backwards.
MATCH (a:CgTerm)-[link:REFERS_TO]->(x) WHERE link.confidence IS NOT NULL AND NOT x:CgBare
MATCH (a)-[r:!FACT]->(b:CgTerm) WHERE r.cg_property IS NOT NULL
WITH a, x, r, b,
     [(b)-[l:REFERS_TO]->(y) WHERE l.confidence IS NOT NULL AND NOT y:CgBare | y][0] AS y
// A date needs no link, but can be compared only where the base has literals.
WHERE y <> x OR (b:CgTime AND b.value IS NOT NULL AND EXISTS { (x)-[:HAS_VALUE]->(:CgLiteral) })
WITH a, x, r, b, y, coalesce($equivalents[r.cg_property],
       [toLower(replace(replace(replace(r.cg_property, ' ', ''), '_', ''), '-', ''))]) AS names
CALL (x, y, b, names) {
  CALL (x, y, b) {
    MATCH (x)-[e]->(other) WHERE other = y OR (x:CgResource AND type(e) = 'RELATED')
    RETURN coalesce(e.iri, type(e)) AS property, '' AS mark, other = y AS same,
           coalesce(other.label, other.name) AS value
    UNION
    MATCH (y)-[e]->(x)
    RETURN coalesce(e.iri, type(e)) AS property, '^' AS mark, true AS same,
           coalesce(y.label, y.name) AS value
    UNION
    MATCH (x)-[:HAS_VALUE]->(l:CgLiteral {type: 'time'}) WHERE y IS NULL
    RETURN l.property AS property, '' AS mark, l.text STARTS WITH b.value AS same, l.text AS value
  }
  WITH mark + last(split(replace(property, '#', '/'), '/')) AS name, same, value
  WITH name, same, value, toLower(replace(replace(replace(name, ' ', ''), '_', ''), '-', '')) IN names AS agrees
  WHERE same OR agrees
  WITH same AND agrees AS known, name + ': ' + coalesce(value, '') AS has ORDER BY has
  RETURN collect(DISTINCT CASE WHEN known THEN has END) AS confirming, collect(DISTINCT has) AS near
}
WITH a, r, b, CASE WHEN confirming = [] THEN 'new' ELSE 'known' END AS status,
     CASE WHEN confirming = [] THEN near ELSE confirming END[..3] AS base
WHERE $status IS NULL OR status = $status
MATCH (d:CgDocument)-[:HAS_SENTENCE]->(:CgGraph {id: r.sentences[0]})
RETURN status, a.name AS subject, r.cg_property AS relation, b.name AS object, base,
       r.confidence AS confidence, r.text AS sentence, d.name AS document
ORDER BY confidence DESC, subject, relation, object, sentence LIMIT $limit;
