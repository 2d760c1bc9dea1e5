"""The driver's errors as ours, each with its cause and what to do."""

import re

from neo4j import exceptions

from cg_neo4j.errors import DatabaseError

LOST = (exceptions.ServiceUnavailable, exceptions.SessionExpired)


def explained(error: Exception, uri: str) -> DatabaseError:
    code = getattr(error, "code", None) or ""
    if isinstance(error, exceptions.AuthError) or "AuthenticationRateLimit" in code:
        cause = f"Neo4j at {uri} refused the user name or password"
        remedy = "Check NEO4J_USERNAME and NEO4J_PASSWORD."
    elif isinstance(error, exceptions.ConfigurationError):
        cause = f"{uri} is not an address of Neo4j"
        remedy = "NEO4J_URI looks like neo4j://localhost:7687, with no password in it."
    elif isinstance(error, LOST):
        cause = f"Neo4j at {uri} cannot be reached"
        remedy = (
            "Check that it runs and that NEO4J_URI is right, then run the command again. "
            "Without NEO4J_URI, cgneo starts its own server."
        )
    elif code.endswith("Security.Forbidden"):
        refusal = str(getattr(error, "message", "")).rstrip(".")
        cause = f"Neo4j at {uri} does not allow this user a step: {refusal}"
        remedy = (
            f"Have {_privilege(refusal)} granted to the user's role. "
            "The built-in role `architect` has all that cgneo needs."
        )
    elif code.endswith("ConstraintValidationFailed"):
        cause = f"a constraint in the database refused a write: {getattr(error, 'message', '')}"
        remedy = (
            "If it is one of yours, on a label or a relationship type that cgneo uses too, "
            "drop it or teach that name differently."
        )
    elif "DatabaseNotFound" in code:
        cause, remedy = f"Neo4j at {uri} has no such database", "Check NEO4J_DATABASE."
    elif "Memory" in code:
        cause = "Neo4j has too little memory for this step, and nothing of the step was stored"
        remedy = "Give the server a larger heap (CGNEO_HEAP for the local one), or split the input."
    else:
        return DatabaseError(f"Neo4j at {uri} failed: {getattr(error, 'message', error)}")
    return DatabaseError(cause, remedy=remedy)


def _privilege(refusal: str) -> str:
    """The privileges that one of Neo4j's refusals calls for."""
    step = refusal.partition(" not allowed")[0].partition(" on database")[0].lower()
    if re.search("schema|index|constraint", step):
        return "INDEX MANAGEMENT and CONSTRAINT MANAGEMENT on the database"
    if "creating new" in step:
        return "NAME MANAGEMENT on the database"
    if "procedure" in step:
        return "EXECUTE PROCEDURE db.* on the DBMS"
    return "ACCESS on the database, and MATCH {*} and WRITE on its graph"
