CREATE CONSTRAINT cg_schema_example IF NOT EXISTS FOR (n:CgSchemaExample) REQUIRE n.key IS UNIQUE;
