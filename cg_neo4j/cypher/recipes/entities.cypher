// The people, places, organisations and things of your own types, those in the most documents first
// $type: optional: person, place, organisation or another type, e.g. person
MATCH (t:CgTerm)
WHERE t.type = $type
   OR any(own IN t.taught_types WHERE $type IS NULL
          OR replace(toLower(own), 'organization', 'organisation') = $type)
   OR ($type IS NULL AND t:CgPerson|CgPlace|CgOrganisation)
MATCH (t)<-[:NAMES]-(:CgSentence)<-[:HAS_SENTENCE]-(d:CgDocument)
WITH t, count(DISTINCT d) AS documents, count(*) AS mentions
ORDER BY documents DESC, mentions DESC, t.name, t.id LIMIT $limit
RETURN t.name AS name, coalesce(t.taught_types[0], t.type) AS type, documents, mentions, t.id AS id;
