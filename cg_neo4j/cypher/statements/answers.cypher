// name: terms
// Lists come in one map, or the query would be planned anew for each mix of their sizes.
// Without the hints, a plan that is made while the store is small may scan an index, and be kept.
UNWIND range(0, size($wanted.phrases) - 1) AS at
WITH at, $wanted.phrases[at][0] AS keys, $wanted.phrases[at][1] AS iris
RETURN COLLECT {
  CALL (keys, iris) {
    MATCH (t:CgTerm) USING INDEX SEEK t:CgTerm(key) WHERE t.key IN keys RETURN t
    UNION
    MATCH (a:CgAlias) USING INDEX SEEK a:CgAlias(key) WHERE a.key IN keys
    MATCH (t:CgTerm {id: a.term}) USING INDEX SEEK t:CgTerm(id) RETURN t
    UNION
    UNWIND keys AS key
    MATCH ()-[n:NAMES {key: key}]->(t) USING INDEX SEEK n:NAMES(key)
    WITH t LIMIT $limit WHERE t:CgTerm RETURN t
    UNION
    MATCH (r:CgResource)<-[:REFERS_TO]-(t:CgTerm) USING INDEX SEEK r:CgResource(iri)
    WHERE r.iri IN iris RETURN t
    UNION
    MATCH (r:CgResource)-[:STANDS_FOR]->()<-[:REFERS_TO]-(t:CgTerm) USING INDEX SEEK r:CgResource(iri)
    WHERE r.iri IN iris RETURN t
  }
  RETURN [t.id, t.name, t.type, t.value,
          [(t)-[l:REFERS_TO]->(r) WHERE l.confidence IS NOT NULL | coalesce(l.iri, r.iri)][0]]
  ORDER BY t.id LIMIT $limit
} AS terms, COLLECT {
  MATCH (t:CgTerm) USING INDEX SEEK t:CgTerm(head)
  WHERE $wanted.narrower AND t.head IN keys RETURN t.id ORDER BY t.id LIMIT $limit
} AS narrower
ORDER BY at;

// name: statements
// A statement about two of the terms, or with a wanted relation, is likelier to answer. The rarest
// terms come first, so that a hub's statements are the ones that are not looked at.
CALL () {
  MATCH (t:CgTerm) USING INDEX SEEK t:CgTerm(id) WHERE t.id IN $wanted.terms
  WITH t ORDER BY COUNT { (t)<-[:SUBJECT]-() } + COUNT { (t)<-[:OBJECT]-() }, t.id
  MATCH (t)<-[:SUBJECT|OBJECT|MENTIONS]-(s:CgStatement)
  WITH t, s LIMIT 10 * $limit
  RETURN s, count(DISTINCT t) AS terms
  UNION ALL
  UNWIND CASE $wanted.terms WHEN [] THEN $wanted.relations ELSE [] END AS verb
  MATCH (s:CgStatement) USING INDEX SEEK s:CgStatement(verb) WHERE s.verb STARTS WITH verb
  WITH DISTINCT s LIMIT 10 * $limit
  RETURN s, 0 AS terms
}
WITH s, terms, CASE WHEN s.event IN ['be', 'have']
  THEN replace(toLower(' ' + s.subject + ' ' + s.object), '-', ' ') ELSE ''
END AS nouns
WITH s, terms,
     s.event IN $wanted.relations OR any(noun IN $wanted.relations WHERE nouns CONTAINS ' ' + noun)
       AS worded
WHERE CASE $wanted.others
  WHEN [] THEN worded OR terms > 1 OR $wanted.relations = []
            OR any(word IN split(s.event, ' ') WHERE word IN $wanted.relations)
  ELSE EXISTS { (s)-->(other:CgTerm) WHERE other.id IN $wanted.others }
END
WITH s, terms, worded ORDER BY terms + toInteger(worded) DESC, worded DESC, s.confidence DESC, s.id
LIMIT $limit
MATCH (s)<-[:STATES]-(g:CgSentence);

// name: sentences
MATCH (g:CgGraph)-[:STATES]->(s:CgStatement) USING INDEX SEEK g:CgGraph(id) WHERE g.id IN $ids
WITH g, s, false AS worded;

// name: stated
WITH g, s, worded ORDER BY s.id
WITH g, sum(toInteger(worded)) AS worded, collect([s.id, [(s)-[r]->(t:CgTerm) WHERE r.role IS NOT NULL OR type(r) = 'SOURCE'
     | [r.start, r.end, r.indirect, [t.id, t.name, t.type, t.value,
        [(t)-[l:REFERS_TO]->(x) WHERE l.confidence IS NOT NULL | coalesce(l.iri, x.iri)][0]]]]]) AS statements
MATCH (g)<-[:HAS_SENTENCE]-(d:CgDocument)
RETURN g.structure AS structure, statements, worded, [g.text, g.start, g.end] AS sentence,
       [d.id, d.name, d.title, d.url, d.date] AS document,
       CASE WHEN d.page_starts IS NOT NULL THEN g.page END AS page
ORDER BY d.id, g.start;

// name: relations
// Degrees cost nothing, so a hub that has no relation is not expanded.
UNWIND $ids AS id
MATCH (a:CgTerm {id: id}) USING INDEX SEEK a:CgTerm(id)
WHERE COUNT { (a)--() } > COUNT { (a)-[:FACT|NAMES|SUBJECT|OBJECT|MENTIONS|SOURCE|ATTESTS]-() }
MATCH (a)-[r:!(FACT|NAMES|SUBJECT|OBJECT|MENTIONS|SOURCE|ATTESTS)]-(t:CgTerm)
WHERE r.cg_property IS NOT NULL
WITH a, r, t ORDER BY r.confidence DESC, a.id, r.cg_property, t.id, r.time, r.amount LIMIT $limit
MATCH (g:CgGraph {id: r.sentences[0]})<-[:HAS_SENTENCE]-(d:CgDocument) USING INDEX SEEK g:CgGraph(id)
RETURN a.id AS start, r.cg_property AS property, startNode(r) = a AS outgoing,
       [startNode(r).name, endNode(r).name] AS names, r.confidence AS confidence, r.time AS time,
       r.time_value AS time_value, r.amount AS amount, r.amount_value AS amount_value,
       [t.id, t.name, t.type, t.value,
        [(t)-[l:REFERS_TO]->(x) WHERE l.confidence IS NOT NULL | coalesce(l.iri, x.iri)][0]] AS end,
       [g.text, g.start, g.end] AS sentence, [d.id, d.name, d.title, d.url, d.date] AS document,
       CASE WHEN d.page_starts IS NOT NULL THEN g.page END AS page;

// name: kinds
MATCH (t:CgTerm) USING INDEX SEEK t:CgTerm(id) WHERE t.id IN $ids
RETURN t.id AS id, coalesce(t.taught_types, []) + COLLECT {
         MATCH (t)<-[:SUBJECT]-(s:CgStatement) WITH s LIMIT 200
         MATCH (s {event: 'be', negated: false, hedged: false})-[:OBJECT {role: 'attribute'}]->(k)
         RETURN DISTINCT k.head
       } AS words,
       [(t)-[:REFERS_TO]->(:CgResource)-[:IS_A]->(class) | class.iri] AS classes;

// name: properties
MATCH (p:CgProperty) RETURN p.iri AS iri, p.label AS label;

// name: classes
MATCH (c:CgClass)
RETURN c.iri AS iri, c.label AS label, [(c)-[:SUBCLASS_OF]->(above) | above.iri] AS parents;

// name: classes_of
MATCH (r:CgResource) WHERE r.iri IN $iris
RETURN r.iri AS iri, [(r)-[:IS_A]->(class) | class.iri] AS classes;

// name: members
MATCH (c:CgResource)<-[:SUBCLASS_OF*0..8]-(class) WHERE c.iri IN $classes
WITH DISTINCT class
MATCH (class)<-[:IS_A]-(r)
WITH r, min(class.iri) AS class ORDER BY r.degree DESC, r.iri LIMIT $limit
RETURN r.iri AS iri, r.label AS label, class;

// name: ways
// A hub keeps a summary of its incoming edges, so that they need not be read.
UNWIND range(0, size($groups) - 1) AS at
CALL (at) {
  MATCH (r:CgResource) WHERE r.iri IN $groups[at]
  CALL (r) {
    MATCH (r)-[e:RELATED]->() RETURN e.iri AS property, true AS outgoing, false AS literal, 1 AS edges
    UNION ALL
    MATCH (r)-[:HAS_VALUE]->(v)
    RETURN v.property AS property, true AS outgoing, true AS literal, 1 AS edges
    UNION ALL
    WITH r WHERE r.incoming IS NULL
    MATCH (r)<-[e:RELATED]-() RETURN e.iri AS property, false AS outgoing, false AS literal, 1 AS edges
    UNION ALL
    UNWIND range(0, size(coalesce(r.incoming, [])) - 1) AS i
    RETURN r.incoming[i] AS property, false AS outgoing, false AS literal, r.incoming_counts[i] AS edges
  }
  WITH property, outgoing, literal, sum(edges) AS edges
  RETURN collect([property, outgoing, literal, edges]) AS ways
}
RETURN ways ORDER BY at;

// name: follow
// The steps from one group share a pass over its edges. A group is never bound to a variable: it
// would count as memory once for every row.
UNWIND range(0, size($wanted.groups) - 1) AS at
CALL (at) {
  MATCH (r:CgResource) WHERE r.iri IN $wanted.groups[at][0]
  WITH r, $wanted.groups[at][1] AS leaving, $wanted.groups[at][2] AS coming,
       $wanted.groups[at][3] AS literals
  CALL (r, leaving, coming, literals) {
    WITH r WHERE leaving <> []
    MATCH (r)-[e:RELATED]->(x) WHERE e.iri IN leaving RETURN e.iri AS property, x, true AS outgoing
    UNION ALL
    WITH r WHERE coming <> []
    MATCH (r)<-[e:RELATED]-(x) WHERE e.iri IN coming RETURN e.iri AS property, x, false AS outgoing
    UNION ALL
    WITH r WHERE literals <> []
    MATCH (r)-[:HAS_VALUE]->(x) WHERE x.property IN literals
    RETURN x.property AS property, x, true AS outgoing
  }
  WITH r, property, outgoing, x ORDER BY x.degree DESC, x.iri, r.iri, property, outgoing, x.text
  LIMIT $limit
  RETURN collect([r.iri, property, outgoing, x.iri, coalesce(x.label, x.text),
                  [(x)-[:IS_A]->(c) | c.iri],
                  CASE x.type WHEN 'number' THEN 'quantity' WHEN 'time' THEN 'time' END]) AS edges
}
RETURN edges ORDER BY at;

// name: joining
UNWIND range(0, size($pairs) - 1) AS at
RETURN COLLECT {
  MATCH (b:CgResource) WHERE b.iri IN $pairs[at][1]
  MATCH (a:CgResource) WHERE a.iri IN $pairs[at][0]
  CALL (a, b) { MATCH (a)-[e:RELATED]-(b) RETURN e }
  RETURN DISTINCT [a.iri, e.iri, startNode(e) = a, b.iri, b.label, [], null] AS edge ORDER BY edge
} AS edges ORDER BY at;
