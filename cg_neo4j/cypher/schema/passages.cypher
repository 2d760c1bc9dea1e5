CREATE FULLTEXT INDEX cg_passage_words IF NOT EXISTS FOR (n:CgPassage) ON EACH [n.passage_words]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE VECTOR INDEX cg_passage_vector IF NOT EXISTS FOR (n:CgPassage) ON n.passage_vector
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}};
