// name: state
RETURN COUNT { (:CgPassage) } AS size, COUNT { (:CgAlias) } AS aliases,
       head(COLLECT { MATCH (m:CgMemory) RETURN m.writes[-1] }) AS write;

// name: other_names
// Here and below, a hint keeps a plan that is made while the store is small from scanning an index.
CALL () {
  MATCH (t:CgTerm) USING INDEX SEEK t:CgTerm(key) WHERE t.key IN $keys RETURN t.key AS said, t
  UNION
  MATCH (a:CgAlias) USING INDEX SEEK a:CgAlias(key) WHERE a.key IN $keys
  MATCH (t:CgTerm {id: a.term}) USING INDEX SEEK t:CgTerm(id) RETURN a.key AS said, t
}
UNWIND COLLECT { MATCH (a:CgAlias {term: t.id}) USING INDEX SEEK a:CgAlias(term) RETURN a.key }
       + t.key AS other
WITH DISTINCT said, other WHERE other <> said
RETURN said, other ORDER BY size(said) DESC, said, other LIMIT $limit;

// name: frequencies
// A row is two queries for a word: in the sample, and in all passages.
UNWIND $rows AS row
CALL (row) { CALL db.index.fulltext.queryNodes('cg_passage_words', row[0]) YIELD node
             RETURN count(*) AS sampled }
CALL (row, sampled) { WITH * WHERE sampled < $enough
                      CALL db.index.fulltext.queryNodes('cg_passage_words', row[1]) YIELD node
                      RETURN count(*) AS counted }
RETURN collect(CASE WHEN sampled < $enough THEN counted ELSE sampled * $one_in END) AS counts;

// name: by_words
// The indexes are asked for more than are kept, so that ids break ties and not the order of reading.
CALL db.index.fulltext.queryNodes('cg_passage_words', $words, {limit: 2 * $limit})
YIELD node AS p, score
WITH p ORDER BY score DESC, p.id LIMIT $limit
RETURN p;

// name: by_vector
CALL db.index.vector.queryNodes('cg_passage_vector', $limit + $nearest, $vector)
YIELD node AS p, score
WITH p ORDER BY score DESC, p.id LIMIT $nearest
RETURN p;

// name: by_id
UNWIND $ids AS id
MATCH (p:CgGraph {id: id}) USING INDEX SEEK p:CgGraph(id);

// name: candidate
// The driver takes one long row in sooner than many short ones.
RETURN collect([p.id, p.passage_words, 2 * vector.similarity.cosine(p.passage_vector, $vector) - 1])
       AS found;

// name: bridges
// Neo4j keeps the count of a hub's relationships, so one is passed over without being expanded.
UNWIND $ids AS id
MATCH (p:CgGraph {id: id}) USING INDEX SEEK p:CgGraph(id)
UNWIND p.passage_sentences AS own
MATCH (s:CgGraph {id: own})-[:NAMES]->(t) USING INDEX SEEK s:CgGraph(id)
WITH DISTINCT t WHERE t:CgTerm AND NOT t:CgTime AND NOT t:CgQuantity
CALL (t) {
  // A name that looked like a bare surname stays in its document. That is too strict for a lead,
  // so namesakes count as one, unless the user has parted them.
  MATCH (same:CgTerm {key: t.key}) USING INDEX SEEK same:CgTerm(key)
  WHERE same = t OR (same:CgEntity AND t:CgEntity AND NOT EXISTS {
    MATCH (apart:CgParting) USING INDEX SEEK apart:CgParting(id)
    WHERE apart.id IN [t.id, same.id] AND apart.document IS NOT NULL })
  WITH same LIMIT $mentions
  RETURN collect(same) AS terms, sum(COUNT { (same)<-[:NAMES]-() }) AS mentions
}
WITH t, terms WHERE mentions < $mentions
WITH t, COLLECT { UNWIND terms AS same MATCH (same)<-[:NAMES]-(s) WHERE s.passage IS NOT NULL
                  RETURN DISTINCT s.passage AS passage ORDER BY passage } AS passages
WHERE size(passages) > 1
RETURN DISTINCT coalesce(t.name, t.key) AS name, passages ORDER BY size(passages), name, passages;

// name: contents
UNWIND $ids AS id
MATCH (d:CgDocument)-[:HAS_SENTENCE]->(p:CgGraph {id: id}) USING INDEX SEEK p:CgGraph(id)
WHERE p:CgPassage
RETURN id, p.start AS start, p.passage_text AS text, COUNT { (:CgRejectedRelation) } AS rejections,
       d {.id, .source, .name, .container, .page_starts, .read_fields} AS document,
       [name IN d.read_fields | [name, d[name]]] AS fields,
       COLLECT {
         UNWIND p.passage_sentences AS own
         MATCH (s:CgGraph {id: own}) USING INDEX SEEK s:CgGraph(id)
         RETURN s {.id, .start, .end, .text,
           names: [(s)-[n:NAMES]->(t:CgEntity) WHERE n.start IS NOT NULL
                   | [n.start, n.end, t.id, t.name, t.type, t.value,
                      [(t)-[l:REFERS_TO]->(r) WHERE l.confidence IS NOT NULL
                       | coalesce(l.iri, r.iri)][0]]],
           relations: COLLECT {
             MATCH (s)-[e:ATTESTS]->(a)
             MATCH (b:CgTerm {id: e.object}) USING INDEX SEEK b:CgTerm(id) WHERE a <> b
             RETURN e {.subject, .property, .object, .confidence, .time, .amount,
                       names: [a.name, b.name]}
             ORDER BY e.confidence DESC, e.subject, e.property, e.object, e.time, e.amount
           },
           facts: COLLECT {
             MATCH (s)-[:STATES]->(stated)
             MATCH (a)-[f:FACT {statement: stated.id}]->(b) USING INDEX SEEK f:FACT(statement)
             RETURN [a.name, f.verb, b.name, f.confidence,
                     [f.time, f.place, f.amount] + coalesce(f.qualifiers, [])]
             ORDER BY size(stated.id), stated.id, a.name, f.verb, b.name, f.time, f.place, f.amount
           }}
       } AS sentences;
