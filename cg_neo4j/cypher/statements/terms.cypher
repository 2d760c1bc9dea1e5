// name: senses
CALL () {
  MATCH (n:CgTerm) WHERE n.key IN $keys RETURN n, n.id AS term
  UNION ALL
  MATCH (n:CgAlias) WHERE n.key IN $keys RETURN n, n.term AS term
}
RETURN n.id AS id, n.key AS key, term, n.merged_into AS merged_into,
       n.taught_types IS NOT NULL AS taught
ORDER BY id;

// name: short_names
MATCH ()-[:NAMES {key: $key}]->(t) WHERE t:CgTerm RETURN DISTINCT t.id AS id;

// name: surnamed
MATCH (t:CgTerm {head: $head}) WHERE t:CgPerson RETURN t.id AS id;

// name: by_id
UNWIND $ids AS id
MATCH (t:CgTerm {id: id})
RETURN t {.id, .key, .head, .name, .type, .value,
          iri: [(t)-[l:REFERS_TO]->(r) WHERE l.confidence IS NOT NULL | coalesce(l.iri, r.iri)][0],
          iri_confidence: [(t)-[l:REFERS_TO]->() WHERE l.confidence IS NOT NULL | l.confidence][0],
          iri_label: [(t)-[l:REFERS_TO]->(r:CgResource) WHERE l.confidence IS NOT NULL | r.label][0],
          sole: NOT EXISTS { MATCH (other:CgTerm {key: t.key}) WHERE other <> t }} AS term,
       coalesce(t.taught_types, []) AS taught
ORDER BY COUNT { (t)<--() } DESC, id;

// name: all_aliases
MATCH (a:CgAlias);

// name: some_aliases
MATCH (a:CgAlias) WHERE a.key IN $keys;

// name: aliases
RETURN a.key AS key, a.term AS term ORDER BY a.term, a.key;
