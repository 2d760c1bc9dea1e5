CREATE CONSTRAINT cg_memory IF NOT EXISTS FOR (n:CgMemory) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT cg_lock IF NOT EXISTS FOR (n:CgLock) REQUIRE n.name IS UNIQUE;

// Text and graphs
CREATE CONSTRAINT cg_document IF NOT EXISTS FOR (n:CgDocument) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT cg_document_source IF NOT EXISTS FOR (n:CgDocument) REQUIRE n.source_key IS UNIQUE;
CREATE INDEX cg_document_text IF NOT EXISTS FOR (n:CgDocument) ON (n.text_hash);
CREATE CONSTRAINT cg_file IF NOT EXISTS FOR (n:CgFile) REQUIRE n.id IS UNIQUE;
CREATE INDEX cg_file_name IF NOT EXISTS FOR (n:CgFile) ON (n.name);
CREATE INDEX cg_draft IF NOT EXISTS FOR (n:CgDraft) ON (n.draft);
CREATE INDEX cg_retired_id IF NOT EXISTS FOR (n:CgRetired) ON (n.id);
CREATE INDEX cg_retired_source IF NOT EXISTS FOR (n:CgRetired) ON (n.source_key);
CREATE INDEX cg_sentence_confidence IF NOT EXISTS FOR (n:CgSentence) ON (n.confidence);
CREATE INDEX cg_sentence_key IF NOT EXISTS FOR (n:CgSentence) ON (n.key);
CREATE CONSTRAINT cg_graph IF NOT EXISTS FOR (n:CgGraph) REQUIRE n.id IS UNIQUE;
CREATE INDEX cg_concept_head IF NOT EXISTS FOR (n:CgConcept) ON (n.head);
CREATE INDEX cg_relation_key IF NOT EXISTS FOR (n:CgRelation) ON (n.key);

// Knowledge
// In format version 1, keys were unique.
DROP CONSTRAINT cg_term IF EXISTS;
DROP CONSTRAINT cg_alias IF EXISTS;
CREATE CONSTRAINT cg_term_id IF NOT EXISTS FOR (n:CgTerm) REQUIRE n.id IS UNIQUE;
CREATE INDEX cg_term_key IF NOT EXISTS FOR (n:CgTerm) ON (n.key);
CREATE INDEX cg_term_head IF NOT EXISTS FOR (n:CgTerm) ON (n.head);
CREATE CONSTRAINT cg_alias_id IF NOT EXISTS FOR (n:CgAlias) REQUIRE n.id IS UNIQUE;
CREATE INDEX cg_alias_key IF NOT EXISTS FOR (n:CgAlias) ON (n.key);
CREATE INDEX cg_alias_term IF NOT EXISTS FOR (n:CgAlias) ON (n.term);
CREATE CONSTRAINT cg_parting IF NOT EXISTS FOR (n:CgParting) REQUIRE n.id IS UNIQUE;
CREATE INDEX cg_parting_document IF NOT EXISTS FOR (n:CgParting) ON (n.document);
CREATE CONSTRAINT cg_entity_correction IF NOT EXISTS FOR (n:CgEntityCorrection) REQUIRE n.id IS UNIQUE;
CREATE INDEX cg_entity_correction_document IF NOT EXISTS FOR (n:CgEntityCorrection) ON (n.document);
CREATE INDEX cg_names_key IF NOT EXISTS FOR ()-[r:NAMES]-() ON (r.key);
CREATE CONSTRAINT cg_statement IF NOT EXISTS FOR (n:CgStatement) REQUIRE n.id IS UNIQUE;
CREATE INDEX cg_statement_verb IF NOT EXISTS FOR (n:CgStatement) ON (n.verb);
CREATE INDEX cg_fact_statement IF NOT EXISTS FOR ()-[r:FACT]-() ON (r.statement);
CREATE INDEX cg_attests IF NOT EXISTS FOR ()-[r:ATTESTS]-() ON (r.object, r.subject);
CREATE CONSTRAINT cg_rejected_relation IF NOT EXISTS FOR (n:CgRejectedRelation) REQUIRE n.id IS UNIQUE;
CREATE INDEX cg_counterexample_document IF NOT EXISTS FOR (n:CgCounterexample) ON (n.document);

// Experience and statistics
CREATE CONSTRAINT cg_example IF NOT EXISTS FOR (n:CgExample) REQUIRE n.key IS UNIQUE;
CREATE TEXT INDEX cg_example_text IF NOT EXISTS FOR (n:CgExample) ON (n.text);
CREATE INDEX cg_replaced IF NOT EXISTS FOR (n:CgReplaced) ON (n.key);
CREATE CONSTRAINT cg_rejection IF NOT EXISTS FOR (n:CgRejection) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT cg_word IF NOT EXISTS FOR (n:CgWord) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT cg_tag IF NOT EXISTS FOR (n:CgTag) REQUIRE n.name IS UNIQUE;
