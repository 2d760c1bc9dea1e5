CREATE CONSTRAINT cg_resource_iri IF NOT EXISTS FOR (r:CgResource) REQUIRE r.iri IS UNIQUE;
CREATE CONSTRAINT cg_dump_id IF NOT EXISTS FOR (d:CgDump) REQUIRE d.id IS UNIQUE;
CREATE INDEX cg_name_key IF NOT EXISTS FOR (n:CgName) ON (n.key);
CREATE INDEX cg_name_short IF NOT EXISTS FOR (n:CgName) ON (n.short);
CREATE INDEX cg_name_initials IF NOT EXISTS FOR (n:CgName) ON (n.initials);
CREATE INDEX cg_literal_value IF NOT EXISTS FOR (l:CgLiteral) ON (l.property, l.value);
CREATE FULLTEXT INDEX cg_name_words IF NOT EXISTS FOR (n:CgName) ON EACH [n.words]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
