// name: family
// Lists come in one map, or the query would be planned anew for each mix of their sizes.
CALL () {
  MATCH (n:CgTerm) WHERE n.id IN $asked.ids RETURN n
  UNION
  MATCH (n:CgAlias) WHERE n.id IN $asked.ids RETURN n
  UNION
  MATCH (n:CgAlias) WHERE n.term IN $asked.ids RETURN n
  UNION
  UNWIND $asked.names AS name
  MATCH (n:CgTerm) WHERE n.id STARTS WITH name + '@' RETURN n
  UNION
  UNWIND $asked.names AS name
  MATCH (n:CgAlias) WHERE n.id STARTS WITH name + '@' RETURN n
}
// The driver takes one long row in sooner than many short ones.
RETURN collect([elementId(n), labels(n),
                [n.id, n.spellings, n.merged_into, CASE WHEN n:CgAlias THEN n.term END, n.key,
                 n.head, n.name, n.type, n.value, n.taught_types]]) AS found;

// name: parted
MATCH (p:CgParting) WHERE p.id IN $asked.ids RETURN p.id AS id;

// name: create
UNWIND $rows AS row
CREATE (n:$(row[0])) SET n = row[1]
RETURN collect([row[1].id, elementId(n)]) AS made;

// name: by_element
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row[0];

// name: describe
SET n += row[1];

// name: relabel
REMOVE n:CgTerm:CgAlias:CgEntity:CgPerson:CgOrganisation:CgPlace:CgTime:CgQuantity:CgOther
SET n:$(row[1]);

// name: label
// A label that the user had put there first stays theirs, so it is not recorded in `cg_labels`.
WITH n, coalesce(n.taught_types, []) AS wanted, coalesce(n.cg_labels, []) AS added
WITH n, [label IN added WHERE NOT label IN wanted] AS old,
     [label IN wanted WHERE label IN added OR NOT label IN labels(n)] AS ours
CALL (n, old, ours) {
  REMOVE n:$(old)
  SET n:$(ours), n.cg_labels = CASE WHEN ours <> [] THEN ours END
};

// name: references
RETURN collect([row[0], [(n)-[r:REFERS_TO]->(x) WHERE r.confidence IS NOT NULL
                         | [elementId(x), r.confidence, r.iri]]]) AS found;

// name: refer
CALL (n) { MATCH (n)-[old:REFERS_TO]->() WHERE old.confidence IS NOT NULL DELETE old }
UNWIND row[1] AS new
MATCH (r) WHERE elementId(r) = new[0]
CREATE (n)-[:REFERS_TO {confidence: new[1], iri: new[2]}]->(r);

// name: votes
// A link votes for a sense where the two are the same words, but for an article or a possessive.
// DBpedia's classes stand for no one thing: "the company" is not dbo:Company.
// One of the user's nodes may have more words before it, as in "Lumo Aurora Lamp".
UNWIND $ids AS id
MATCH (t:CgTerm {id: id})<-[m:NAMES|SUBJECT|OBJECT|MENTIONS]-(n) WHERE m.indirect IS NULL
WITH t, m, CASE WHEN n:CgSentence THEN n ELSE [(s:CgSentence)-[:STATES]->(n) | s][0] END AS s
MATCH (s)-[l:LINKS_TO]->(r)
WHERE l.start < m.end AND m.start < l.end
  AND NOT r:CgProperty
  AND (NOT coalesce(l.iri, r.iri) STARTS WITH 'http://dbpedia.org/ontology/'
       OR l.origin = 'correction')
  AND (l.iri IS NOT NULL AND m.start <= l.start
       OR toLower(substring(s.text, CASE WHEN l.start < m.start THEN l.start ELSE m.start END,
                            abs(l.start - m.start))) IN ['', 'a ', 'an ', 'the '])
  AND substring(s.text, CASE WHEN l.end < m.end THEN l.end ELSE m.end END, abs(l.end - m.end))
      IN ['', '.', "'", '’', "'s", '’s']
WITH DISTINCT coalesce(m.own, t.id) AS sense, r, l
// Whole numbers add up the same in any order.
RETURN sense, elementId(r) AS resource, l.iri AS own, coalesce(l.iri, r.iri) AS iri,
       count(*) AS links, sum(toInteger(round(l.confidence * 1000))) AS weight,
       max(l.origin = 'correction') AS corrected;

// name: referring
UNWIND $resources AS resource
MATCH (r) WHERE elementId(r) = resource
MATCH (r)<-[:REFERS_TO]-(t:CgTerm)
RETURN DISTINCT t.id AS id;

// name: any
// The counts come from the count store, without a scan.
CALL () { MATCH (:CgSentence)-[r:LINKS_TO]->() RETURN count(r) AS links }
CALL () { MATCH (:CgTerm)-[r:REFERS_TO]->() RETURN count(r) AS references }
RETURN links + references > 0 AS linked, COUNT { (:CgAlias) } > 0 AS aliased,
       EXISTS { MATCH (t:CgTerm) WHERE t.id STARTS WITH $unsorted }
       OR EXISTS { MATCH (a:CgAlias) WHERE a.id STARTS WITH $unsorted } AS unsorted;

// name: unsorted
CALL () {
  MATCH (n:CgTerm) WHERE n.key IN $keys RETURN n
  UNION
  MATCH (n:CgAlias) WHERE n.key IN $keys RETURN n
}
WITH n WHERE n.id STARTS WITH $unsorted
RETURN n.id AS id;

// name: delete
// Until the transaction ends, an index would still give a node that was relabelled and deleted.
UNWIND $nodes AS node
MATCH (n) WHERE elementId(n) = node
SET n = {}
DETACH DELETE n;
