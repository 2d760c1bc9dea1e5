// name: documents
MATCH (d:CgDocument)
WHERE EXISTS { (d)-[:HAS_SENTENCE]->() }
RETURN d.id AS id, d.name AS name, COUNT { (d)-[:HAS_SENTENCE]->() } AS sentences,
       EXISTS {
         (d)-[:HAS_SENTENCE]->(s)
         WHERE coalesce(s.linked, '') <> $stamp + coalesce(s.parse_hash, '')
       } AS pending
ORDER BY name, id;

// name: sentences
UNWIND $documents AS document
MATCH (:CgDocument {id: document})-[:HAS_SENTENCE]->(s:CgSentence)
RETURN document, s.id AS id, s.text AS text, coalesce(s.parse_hash, '') AS hash,
       s.structure AS structure
ORDER BY s.position;

// name: all_sentences
MATCH (s:CgGraph) WHERE s.id > $after AND s:CgSentence
RETURN s.id AS id, s.text AS text ORDER BY id LIMIT 10000;

// name: mentions
UNWIND $ids AS id
MATCH (s:CgGraph {id: id})
RETURN s.id AS id, s.text AS text, s.mentions AS mentions, s.linked AS linked;

// name: occurrences
UNWIND $ids AS id
MATCH (t:CgTerm {id: id})<-[m:NAMES|SUBJECT|OBJECT|MENTIONS]-(n)<-[:STATES*0..1]-(s:CgSentence)
WHERE m.start IS NOT NULL AND m.indirect IS NULL
RETURN m.name AS name, m.start AS start, m.end AS end, s.text AS text, s.mentions AS mentions,
       [(s)-[l:LINKS_TO]->()<-[:REFERS_TO]-(t) WHERE l.start < m.end <= l.end | [l.start, l.end]]
         AS links
ORDER BY name;

// name: write
// A sentence that was replaced since it was read is left as it is, and stays pending.
UNWIND $sentences AS row
MATCH (s:CgGraph {id: row.id}) WHERE s.text = row.text
SET s.mentions = row.mentions, s.linked = row.linked
WITH s, row
CALL (s) { MATCH (s)-[old:LINKS_TO]->() WHERE old.origin IS NOT NULL DELETE old }
CALL (s, row) {
  UNWIND row.links AS link
  WITH link WHERE link.origin <> 'base' AND NOT link.own
  MERGE (r:CgResource {iri: link.iri})
  ON CREATE SET r:CgBare
}
CALL (s, row) {
  UNWIND row.links AS link
  MATCH (r:CgResource {iri: link.iri}) WHERE NOT r:CgBare OR NOT (link.origin = 'base' OR link.own)
  // A link to one of the user's nodes carries the IRI, which the node must not.
  UNWIND CASE WHEN link.own THEN [(r)-[:STANDS_FOR]->(n) | n] ELSE [r] END AS target
  CREATE (s)-[:LINKS_TO {start: link.start, end: link.end, confidence: link.confidence,
                         origin: link.origin, iri: CASE WHEN link.own THEN link.iri END}]->(target)
  RETURN count(*) AS made
}
RETURN sum(made) AS links;

// name: linked_senses
// Those that these sentences' links may vote for. Most senses have no link, and are left alone.
UNWIND $ids AS id
MATCH (s:CgGraph {id: id})-[l:LINKS_TO]->(r)
WHERE NOT r:CgProperty
  AND (NOT coalesce(l.iri, r.iri) STARTS WITH 'http://dbpedia.org/ontology/'
       OR l.origin = 'correction')
WITH s, collect(l) AS links
UNWIND [s] + [(s)-[:STATES]->(statement) | statement] AS n
MATCH (n)-[m:NAMES|SUBJECT|OBJECT|MENTIONS]->(t:CgTerm)
WHERE any(l IN links WHERE l.start < m.end AND m.start < l.end)
RETURN DISTINCT coalesce(m.own, t.id) AS sense;

// name: drop_unfounded_links
CALL () {
  MATCH (r:CgBare)<-[l:LINKS_TO {origin: 'base'}]-(s:CgSentence) RETURN s, l
  UNION ALL
  MATCH (r:CgBare)-[:STANDS_FOR]->()<-[l:LINKS_TO]-(s:CgSentence) WHERE l.iri = r.iri RETURN s, l
}
WITH s, l LIMIT $limit
SET s.linked = null
DELETE l
RETURN DISTINCT s.id AS id;

// name: release_nodes
MATCH (r:CgBare)-[stands:STANDS_FOR]->() WHERE NOT r:CgPending
WITH stands LIMIT $limit
DELETE stands
RETURN count(*) AS released;

// name: drop_unused_resources
MATCH (r:CgBare) WHERE NOT r:CgPending AND COUNT { (r)--() } = 0
WITH r LIMIT $limit
DELETE r
RETURN count(*) AS dropped;

// name: corrections
MATCH (c:CgCorrection)
RETURN c.phrase AS phrase, c.iri AS iri, c.banned AS banned ORDER BY phrase, banned, iri;

// name: remove_corrections
UNWIND $ids AS id MATCH (c:CgCorrection {id: id}) DELETE c;

// name: add_corrections
UNWIND $corrections AS row
MERGE (c:CgCorrection {id: row.id})
SET c.phrase = row.phrase, c.iri = row.iri, c.banned = row.banned;
