"""The memory in Neo4j. Nothing else uses the driver."""
