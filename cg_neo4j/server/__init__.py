"""Fetches, starts and stops the private Neo4j that runs when no `NEO4J_URI` is set."""

from cg_neo4j.server.local import Address, LocalServer, ServerStatus

__all__ = ["Address", "LocalServer", "ServerStatus"]
