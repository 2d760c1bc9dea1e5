// name: state
RETURN COUNT { (:CgPassage) } AS size, COLLECT { MATCH (m:CgMemory) RETURN m.writes[-1] } AS writes;

// name: frequencies
UNWIND $words AS word
CALL (word) { CALL db.index.fulltext.queryNodes('cg_passage_words', word) YIELD node
              RETURN count(*) AS count }
RETURN count;

// name: by_words
// The indexes are asked for more than are kept, so that ids break ties and not the order of reading.
CALL db.index.fulltext.queryNodes('cg_passage_words', $words, {limit: 2 * $limit})
YIELD node AS p, score
WITH p ORDER BY score DESC, p.id LIMIT $limit
RETURN p;

// name: by_vector
CALL db.index.vector.queryNodes('cg_passage_vector', 2 * $limit, $vector) YIELD node AS p, score
WITH p ORDER BY score DESC, p.id LIMIT $limit
RETURN p;

// name: candidate
WITH p WHERE p:CgPassage
RETURN p.id AS id, p.passage_words AS words,
       2 * vector.similarity.cosine(p.passage_vector, $vector) - 1 AS similarity;

// name: contents
UNWIND $ids AS id
MATCH (d:CgDocument)-[:HAS_SENTENCE]->(p:CgGraph {id: id}) WHERE p:CgPassage
RETURN id, p.start AS start, p.passage_text AS text,
       d {.id, .source, .name, .container, .page_starts, .read_fields} AS document,
       [name IN d.read_fields | [name, d[name]]] AS fields,
       COLLECT {
         UNWIND p.passage_sentences AS own
         MATCH (s:CgGraph {id: own})
         RETURN s {.id, .start, .end, .text,
           names: [(s)-[n:NAMES]->(t:CgEntity) WHERE n.start IS NOT NULL
                   | [n.start, n.end, t.id, t.name, t.type, t.value,
                      [(t)-[l:REFERS_TO]->(r) WHERE l.confidence IS NOT NULL
                       | coalesce(l.iri, r.iri)][0]]],
           facts: COLLECT {
             MATCH (s)-[:STATES]->(stated:CgStatement)
             MATCH (a)-[f:FACT {statement: stated.id}]->(b)
             RETURN [a.name, f.verb, b.name, 'FACT', f.confidence,
                     [f.time, f.place, f.amount] + coalesce(f.qualifiers, [])]
             ORDER BY size(stated.id), stated.id, a.name, f.verb, b.name
           }}
       } AS sentences;
