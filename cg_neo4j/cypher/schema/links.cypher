CREATE CONSTRAINT cg_correction_id IF NOT EXISTS FOR (c:CgCorrection) REQUIRE c.id IS UNIQUE;
