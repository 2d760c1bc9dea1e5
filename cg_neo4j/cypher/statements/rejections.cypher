// name: listing
MATCH (r:CgRejectedRelation)
RETURN r.id AS id, r.subject AS subject, r.property AS property, r.object AS object,
       [at IN range(0, size(r.subjects) - 1) | [r.subjects[at], r.objects[at]]] AS senses
ORDER BY subject, property, object, id;

// name: counterexamples
MATCH (c:CgCounterexample)
RETURN c.text AS text, c.subject AS subject, c.property AS property, c.object AS object;

// name: add
MERGE (r:CgRejectedRelation {id: $own.id}) SET r += $own
FOREACH (passage IN $passages | CREATE (c:CgCounterexample) SET c = passage, c.rejection = r.id);

// name: remove
MATCH (r:CgRejectedRelation {id: $id})
WITH r, COLLECT { MATCH (c:CgCounterexample {rejection: $id}) RETURN c } AS passages
WITH r, passages, [c IN passages | c.document] AS documents
FOREACH (c IN passages | DETACH DELETE c)
DETACH DELETE r
RETURN documents;
