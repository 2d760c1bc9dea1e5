// How often the examples made a word a concept or a relation (equation 7)
// $word: a word, e.g. to
MATCH (w:CgWord {name: $word})
RETURN w.name AS word, w.seen AS seen, w.concept AS concept, w.relation AS relation,
       w.omitted AS omitted, w.p_concept AS p_concept, w.p_relation AS p_relation;
