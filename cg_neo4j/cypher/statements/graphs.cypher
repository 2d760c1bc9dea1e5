// Parts of statements. Each follows one that binds the graph `g`.

// name: draw
CALL (g, row) {
  CALL (g, row) {
    UNWIND row.concepts AS c
    CREATE (g)-[:HAS_NODE]->(n:CgConcept {index: c[0], label: c[1], start: c[2], end: c[3],
                                          key: c[4], head: c[5], referent: c[6]})
    RETURN collect(n) AS concepts
  }
  CALL (g, row) {
    UNWIND row.relations AS r
    CREATE (g)-[:HAS_NODE]->(n:CgRelation {index: r[0], label: r[1], start: r[2], end: r[3],
                                           key: r[4]})
    RETURN collect(n) AS relations
  }
  WITH row, concepts + relations AS nodes, g:CgImport AS ordered
  UNWIND range(0, size(row.edges) - 1) AS i
  WITH i, ordered, nodes[row.edges[i][0]] AS source, nodes[row.edges[i][1]] AS target
  // A sentence's edges are in the order of their nodes, so they are spared a property record.
  CREATE (source)-[:EDGE {index: CASE WHEN ordered THEN i END}]->(target)
};

// name: erase
CALL (g) { MATCH (g)-[:HAS_NODE]->(n:CgConcept|CgRelation) DETACH DELETE n }
DETACH DELETE g;

// name: collect
WITH g,
     [(g)-[:HAS_NODE]->(n:CgConcept|CgRelation)
      | [n.index, n.label, n:CgConcept, n.start, n.end, n.referent]] AS nodes,
     [(g)-[:HAS_NODE]->(a)-[e:EDGE]->(b:CgConcept|CgRelation) | [e.index, a.index, b.index]] AS edges;
