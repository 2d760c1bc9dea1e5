// name: named
// FIELD stands for one of a name's indexed keys. Most keys name nothing, and end at the first line.
UNWIND $keys AS key
MATCH (n:CgName {FIELD: key})
WITH key, collect(n) AS names
CALL (names) {
  UNWIND names AS n
  MATCH (n)-[:NAMES]->(named)
  MATCH (named)-[:REDIRECTS_TO*0..4]->(r)
  WHERE r.kind IN ['thing', 'class', 'property']
  WITH r, n.text AS name, n.language IS NOT NULL AS foreign,
       r <> named AND COUNT { (named)-[:REDIRECTS_TO]->() } > 1 AS ambiguous,
       collect(n.dump) AS dumps
  ORDER BY r.kind = 'thing', r.iri STARTS WITH 'urn:cgneo:node:' DESC, ambiguous,
           coalesce(r.uses, r.degree) DESC, r.iri, name, foreign LIMIT $limit
  RETURN collect([r.iri, r.kind, r.label, coalesce(r.uses, r.degree), name, foreign, ambiguous,
                  CASE WHEN dumps = [] THEN [[(r)-[e]->() | e.dump][0]] ELSE dumps END]) AS entries
}
RETURN key, entries;

// name: resembling
UNWIND $searches AS search
CALL (search) {
  CALL db.index.fulltext.queryNodes('cg_name_words', search.query, {limit: $hits}) YIELD node AS n
  MATCH (n)-[:NAMES]->(named)
  MATCH (named)-[:REDIRECTS_TO*0..4]->(r {kind: 'thing'})
  WITH r, n.text AS name, n.language IS NOT NULL AS foreign,
       r <> named AND COUNT { (named)-[:REDIRECTS_TO]->() } > 1 AS ambiguous,
       reduce(fit = 0, word IN split(n.words, ' ') |
              fit + CASE WHEN word IN search.words THEN 3 ELSE -1 END) AS fit,
       collect(n.dump) AS dumps
  // Lucene's own scores depend on what was once deleted from its index.
  ORDER BY fit + log(1 + r.degree) DESC, r.iri, name, foreign LIMIT $limit
  RETURN collect([r.iri, r.kind, r.label, r.degree, name, foreign, ambiguous,
                  CASE WHEN dumps = [] THEN [[(r)-[e]->() | e.dump][0]] ELSE dumps END]) AS entries
}
RETURN entries;

// name: crowds
MATCH (d:CgDump) RETURN d.id AS id, d.kept AS kept;

// name: profiles
// Outgoing edges are few even at a hub, and every edge between two resources leaves one of them.
UNWIND $iris AS iri
MATCH (r:CgResource {iri: iri})
RETURN iri, [(r)-[:IS_A|SUBCLASS_OF]->(class) | class.iri] AS types,
       COLLECT {
         MATCH (r)-[e:RELATED|IN_CATEGORY|AXIOM]->(other)
         RETURN [e.iri, other.iri] ORDER BY e.iri, other.iri LIMIT $limit
       } AS outgoing,
       CASE WHEN r.incoming IS NULL THEN [(r)<-[e:RELATED]-() | e.iri] ELSE r.incoming END
         AS incoming;

// name: lineages
// For a class, itself and its ancestors. For a property, those of its domain and of its range.
UNWIND $iris AS iri
MATCH (r:CgResource {iri: iri})
RETURN iri,
       COLLECT { MATCH (r)-[:SUBCLASS_OF*0..8]->(class) RETURN DISTINCT class.iri } AS ancestors,
       COLLECT {
         MATCH (r)-[:AXIOM {iri: 'http://www.w3.org/2000/01/rdf-schema#domain'}]->()
               -[:SUBCLASS_OF*0..8]->(class)
         RETURN DISTINCT class.iri
       } AS domain,
       COLLECT {
         MATCH (r)-[:AXIOM {iri: 'http://www.w3.org/2000/01/rdf-schema#range'}]->()
               -[:SUBCLASS_OF*0..8]->(class)
         RETURN DISTINCT class.iri
       } AS range;

// name: properties_around
UNWIND $iris AS iri
MATCH (r:CgResource {iri: iri})
CALL (r) {
  MATCH (r)-[e:RELATED]->()
  RETURN e.iri AS property, true AS outgoing, count(*) AS edges
  UNION ALL
  WITH r WHERE r.incoming IS NULL
  MATCH (r)<-[e:RELATED]-()
  RETURN e.iri AS property, false AS outgoing, count(*) AS edges
  UNION ALL
  UNWIND range(0, size(coalesce(r.incoming, [])) - 1) AS at
  RETURN r.incoming[at] AS property, false AS outgoing, r.incoming_counts[at] AS edges
}
RETURN iri, property, outgoing, edges ORDER BY iri, property, outgoing;

// name: resolve
MATCH (:CgResource {iri: $iri})-[:REDIRECTS_TO*0..4]->(r:CgResource)
WHERE r.kind <> 'redirect'
RETURN DISTINCT r.iri AS iri;
