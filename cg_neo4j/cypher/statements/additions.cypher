// name: of
// Follows a statement that binds `n`. `$ours` is the shape that store/additions.py describes.
// Most nodes are concepts and relations, and for those a quicker test comes first.
WITH DISTINCT n, CASE WHEN n:CgConcept THEN $ours.properties.CgConcept
                      WHEN n:CgRelation THEN $ours.properties.CgRelation END AS own
WHERE CASE WHEN own IS NULL OR size(labels(n)) > 1 OR any(name IN keys(n) WHERE NOT name IN own)
           THEN true
           ELSE COUNT { (n)--() } > 1 + COUNT { (n)-[:EDGE]-(:CgConcept|CgRelation) } END
WITH n,
     [name IN keys(n) WHERE NOT name IN coalesce(n.read_fields, [])
        AND none(label IN labels(n) + coalesce(n.retired_label, '')
                 WHERE name IN coalesce($ours.properties[label], []))] AS properties,
     [label IN labels(n) WHERE NOT label IN $ours.labels + coalesce(n.cg_labels, [])] AS labels,
     COLLECT {
       MATCH (n)-[r]-() WHERE r.cg_property IS NULL
       WITH DISTINCT r, $ours.relationships[type(r)] AS shape
       WHERE shape IS NULL OR none(label IN labels(startNode(r)) WHERE label IN shape.starts)
          OR NOT (r[shape.mark] IS NOT NULL
                  OR any(label IN labels(endNode(r)) WHERE label IN shape.ends))
       RETURN [elementId(r), elementId(startNode(r)), elementId(endNode(r))]
     } AS relationships
WHERE properties <> [] OR labels <> [] OR relationships <> []
RETURN elementId(n) AS node, properties, labels, relationships,
       [label IN labels(n) WHERE label IN keys($ours.properties) AND label <> 'CgGraph'][0] AS label,
       left(toStringOrNull(CASE WHEN n:CgDocument THEN n.name
            WHEN n:CgRetired THEN coalesce(n.retired_text, n.name)
            WHEN n:CgStatement THEN n.subject + ' ' + n.predicate + ' ' + n.object
            WHEN n:CgConcept|CgRelation THEN n.label
            WHEN n:CgTerm|CgAlias THEN n.key ELSE n.text END), 200) AS text;

// name: move
// The source gives them up first, since the user may have a uniqueness constraint on them.
UNWIND $rows AS row
MATCH (a) WHERE elementId(a) = row.source
MATCH (b) WHERE elementId(b) = row.target
WITH a, b, row, [name IN row.properties | [name, a[name]]] AS values
CALL (a, b, row, values) {
  FOREACH (pair IN values | SET a[pair[0]] = null)
  REMOVE a:$(row.labels)
  FOREACH (pair IN values | SET b[pair[0]] = pair[1])
  SET b:$(row.labels)
};

// name: redraw
UNWIND $rows AS row
MATCH ()-[old]->() WHERE elementId(old) = row.id
MATCH (a) WHERE elementId(a) = row.start
MATCH (b) WHERE elementId(b) = row.end
WITH old, a, b, row, type(old) AS type, properties(old) AS properties
CALL (old, a, b, row, type, properties) {
  DELETE old
  CREATE (a)-[new:$(type)]->(b) SET new = properties SET new += row.marks
};

// name: nodes
UNWIND $nodes AS node
MATCH (n) WHERE elementId(n) = node;

// name: anywhere
MATCH (n:CgDocument|CgGraph|CgStatement|CgConcept|CgRelation|CgTerm|CgAlias|CgRetired);

// name: examples
MATCH (g:CgExample) WHERE g.key IN $keys
UNWIND [g] + [(g)-[:HAS_NODE]->(part:CgConcept|CgRelation) | part] AS n;
