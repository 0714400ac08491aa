// Neo4j only.
SHOW TRANSACTIONS YIELD transactionId, metaData
WHERE metaData.anea = $token
RETURN transactionId
