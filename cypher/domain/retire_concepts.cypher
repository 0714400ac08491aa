// No domain has an empty name.
MATCH (concept:Concept {domain: $domain}) SET concept.domain = ''
