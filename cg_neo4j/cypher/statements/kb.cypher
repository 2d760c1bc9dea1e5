// name: dumps
MATCH (d:CgDump)
RETURN d.id AS id, d.path AS path, d.state AS state, d.triples AS triples, d.kept AS kept,
       d.bad AS bad,
       coalesce(d.literals, 'lacking') <> 'held' AND NOT d.id STARTS WITH 'query-' AS lacks_literals
ORDER BY path, id;

// name: state
CALL () {
  MATCH (d:CgDump)
  RETURN collect(d.id + d.state + toString(d.triples) + coalesce(d.literals, '')
                 + coalesce(d.content + toString(d.revision), '')) AS dumps
}
CALL () { MATCH (r:CgPending) RETURN count(r) AS pending }
CALL () { MATCH (r:CgResource) RETURN count(r) AS resources }
CALL () { MATCH (r:CgBare) RETURN count(r) AS bare }
RETURN dumps, pending, resources - bare AS resources;

// name: counts
CALL () { MATCH (r:CgClass) RETURN count(r) AS classes }
CALL () { MATCH (r:CgProperty) RETURN count(r) AS properties }
CALL () { MATCH (n:CgName) RETURN count(n) AS names }
CALL () { MATCH (l:CgLiteral) RETURN count(l) AS literals }
CALL () { MATCH (:CgResource)-[e:RELATED]->() RETURN count(e) AS relations }
CALL () { MATCH (:CgResource)-[e:IS_A]->() RETURN count(e) AS types }
CALL () { MATCH (:CgResource)-[e:IN_CATEGORY]->() RETURN count(e) AS categories }
CALL () { MATCH (:CgResource)-[e:REDIRECTS_TO]->() RETURN count(e) AS redirects }
RETURN classes, properties, names, literals, relations, types, categories, redirects;

// name: open_dump
MERGE (d:CgDump {id: $id})
ON CREATE SET d.state = 'loading', d.triples = 0, d.kept = 0, d.bad = 0, d.literals = 'held'
SET d.path = $path;

// name: reopen_dump
// Release 0.1.0 kept no literals, and its dumps have no such property.
MATCH (d:CgDump {id: $id})
FOREACH (_ IN CASE WHEN d.state = 'loaded' AND d.literals IS NULL THEN [1] END |
  SET d.state = 'loading', d.triples = 0, d.literals = 'adding')
WITH d WHERE d.literals IS NOT NULL
RETURN d.triples AS done;

// name: advance_dump
// Of two attempts at one batch, only the first finds its place.
MATCH (d:CgDump {id: $id, state: 'loading', triples: $start})
SET d.triples = $end, d.kept = d.kept + $kept
RETURN d.id AS id;

// name: close_dump
MATCH (d:CgDump {id: $id}) WHERE d.state <> 'removing' AND d.triples = $triples
SET d.state = 'loaded', d.bad = $bad, d.literals = 'held'
RETURN d.kept AS kept;

// name: add_names
UNWIND $names AS row
MERGE (r:CgResource {iri: row.iri})
SET r:CgPending
CREATE (r)<-[:NAMES]-(:CgName {text: row.text, role: row.role, language: row.language,
        words: row.words, key: row.key, short: row.short, initials: row.initials, dump: $dump});

// name: add_literals
UNWIND $literals AS row
MERGE (r:CgResource {iri: row.iri})
SET r:CgPending
CREATE (r)-[:HAS_VALUE]->(l:CgLiteral)
SET l = row.literal;

// name: literals
UNWIND $iris AS iri
MATCH (:CgResource {iri: iri})-[:HAS_VALUE]->(l:CgLiteral)
RETURN DISTINCT iri, l.property AS property, l.language AS language, l.type AS type, l.text AS text,
       l.value AS value, l.unit AS unit, l.year AS year, l.month AS month, l.day AS day
ORDER BY iri, property, year, month, day, value, text, language;

// name: add_edges
// The base's other types take the place of RELATED. An edge's ends are positions in $iris.
UNWIND $iris AS iri
MERGE (r:CgResource {iri: iri})
SET r:CgPending
WITH collect(r) AS nodes
UNWIND $edges AS edge
WITH nodes[edge[0]] AS subject, edge[1] AS property, nodes[edge[2]] AS object
MERGE (subject)-[:RELATED {iri: property, dump: $dump}]->(object);

// name: add_uses
MATCH (d:CgDump {id: $dump})
UNWIND $uses AS row
MERGE (p:CgResource {iri: row[0]})
SET p:CgPending
MERGE (d)-[u:USES]->(p)
SET u.count = coalesce(u.count, 0) + row[1];

// name: settle
// All that is derived about a resource follows from its own names, edges and literals.
MATCH (r:CgPending)
WITH r LIMIT $limit
REMOVE r:CgPending:CgBare:CgClass:CgProperty
WITH r
CALL (r) {
  MATCH (r)<-[:NAMES]-(n:CgName)
  WITH n, n.role AS role
  RETURN collect(CASE role WHEN 'iri' THEN n END) AS spelled,
         min(CASE role WHEN 'label' THEN '0' WHEN 'alias' THEN '1' END
             + CASE WHEN n.language IS NULL THEN '0' ELSE '1' END + n.text) AS best
}
FOREACH (n IN spelled | DETACH DELETE n)
WITH r, best
CALL (r) {
  MATCH (r)-[:RELATED|IS_A|SUBCLASS_OF|IN_CATEGORY]-(other)
  WHERE other <> r
  RETURN count(DISTINCT other) AS degree
}
CALL (r) { MATCH (r)-[:IS_A]->(type) RETURN collect(type.iri) AS types }
CALL (r) { MATCH (r)<-[u:USES]-() RETURN sum(u.count) AS uses }
WITH r, best, degree, uses, CASE
    WHEN degree = 0 AND best IS NULL AND uses = 0
      AND NOT EXISTS { (r)-[:RELATED|IS_A|SUBCLASS_OF|IN_CATEGORY|REDIRECTS_TO|AXIOM]-() }
      AND NOT EXISTS { (r)-[:HAS_VALUE]->(:CgLiteral) } THEN null
    WHEN r.iri STARTS WITH '_:' THEN 'blank'
    WHEN r.iri CONTAINS 'dbpedia.org/resource/Category:' THEN 'category'
    WHEN uses > 0 OR any(type IN types WHERE type IN $property_types) THEN 'property'
    WHEN any(type IN types WHERE type IN $class_types)
      OR COUNT { (r)<-[:IS_A]-() } + COUNT { (r)-[:SUBCLASS_OF]-() } > 0 THEN 'class'
    WHEN any(type IN types WHERE type IN $other_types) THEN 'other'
    WHEN COUNT { (r)-[:REDIRECTS_TO]->() } > 0 THEN 'redirect'
    WHEN degree > 0 OR best IS NOT NULL OR COUNT { (r)-[:REDIRECTS_TO|RELATED]-() } > 0
      OR EXISTS { (r)-[:HAS_VALUE]->(:CgLiteral) } THEN 'thing'
    ELSE 'other'
  END AS kind
SET r.kind = kind, r.label = substring(best, 2), r.degree = degree,
    r.uses = CASE kind WHEN 'property' THEN uses END
FOREACH (_ IN CASE kind WHEN 'class' THEN [1] END | SET r:CgClass)
FOREACH (_ IN CASE kind WHEN 'property' THEN [1] END | SET r:CgProperty)
FOREACH (_ IN CASE WHEN kind IS NULL THEN [1] END | SET r:CgBare REMOVE r.degree)
FOREACH (_ IN CASE WHEN r.incoming IS NOT NULL THEN [1] END | REMOVE r.incoming, r.incoming_counts)
WITH r, best, kind
CALL (r) {
  WITH r WHERE COUNT { (r)<-[:RELATED]-() } > $hub
  MATCH (r)<-[e:RELATED]-()
  WITH r, e.iri AS property, count(*) AS edges ORDER BY property
  WITH r, collect(property) AS properties, collect(edges) AS counts
  SET r.incoming = properties, r.incoming_counts = counts
}
// An ontology's IRIs are names too: dbo:Film is labelled "movie".
WITH r, kind, NOT coalesce(best, '') STARTS WITH '00' OR (kind IN ['class', 'property']
     AND NOT toLower(r.iri) ENDS WITH toLower(replace(r.label, ' ', ''))) AS spelled
RETURN count(*) AS settled, collect(CASE WHEN spelled AND kind IS NOT NULL THEN r.iri END) AS spelled;

// name: add_spelled_names
UNWIND $names AS row
MATCH (r:CgResource {iri: row.iri})
SET r.label = coalesce(r.label, row.text)
CREATE (r)<-[:NAMES]-(:CgName {text: row.text, role: 'iri', words: row.words, key: row.key,
        short: row.short, initials: row.initials});

// name: condemn_dump
MATCH (d:CgDump {id: $dump}) SET d.state = 'removing';

// name: next_resources
MATCH (r:CgResource) WHERE r.iri > $after
RETURN r.iri AS iri ORDER BY iri LIMIT $limit;

// name: remove_edges
UNWIND $iris AS iri
MATCH (r:CgResource {iri: iri})
      -[e:RELATED|IS_A|SUBCLASS_OF|IN_CATEGORY|REDIRECTS_TO|AXIOM {dump: $dump}]->(o:CgResource)
WITH r, e, o LIMIT $limit
SET r:CgPending, o:CgPending
DELETE e
RETURN count(*) AS removed;

// name: remove_names
UNWIND $iris AS iri
MATCH (r:CgResource {iri: iri})<-[:NAMES]-(n:CgName {dump: $dump})
WITH r, n LIMIT $limit
SET r:CgPending
DETACH DELETE n
WITH r
CALL (r) { MATCH (r)<-[listed:LISTS]-(:CgDump {id: $dump}) DELETE listed }
RETURN count(*) AS removed;

// name: remove_literals
UNWIND $iris AS iri
MATCH (r:CgResource {iri: iri})-[:HAS_VALUE]->(l:CgLiteral {dump: $dump})
WITH r, l LIMIT $limit
SET r:CgPending
DETACH DELETE l
RETURN count(*) AS removed;

// name: remove_dump
MATCH (d:CgDump {id: $dump})
FOREACH (p IN [(d)-[:USES]->(p:CgResource) | p] | SET p:CgPending)
DETACH DELETE d;
