MATCH (document:Document {domain: $domain}) RETURN document.id AS id
