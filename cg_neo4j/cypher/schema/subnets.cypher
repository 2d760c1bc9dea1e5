CREATE CONSTRAINT cg_subnet IF NOT EXISTS FOR (n:CgSubnet) REQUIRE n.key IS UNIQUE;
CREATE INDEX cg_keyword_label IF NOT EXISTS FOR (n:CgKeyword) ON (n.label);
