MATCH (concept:Concept {domain: $domain}) RETURN concept.id AS id, concept.title AS title LIMIT 1
