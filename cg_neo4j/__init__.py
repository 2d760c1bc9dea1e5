"""Learns from examples to turn text into conceptual graphs, and keeps them in Neo4j."""
