MATCH (:Document {domain: $domain})-[mention:MENTIONS]->(:Term) DELETE mention
