"""Users' Cypher, and the bundled recipes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from cg_neo4j.agent.mining import word_name
from cg_neo4j.entities.keys import term_key
from cg_neo4j.entities.verbs import verb_key
from cg_neo4j.errors import UsageError
from cg_neo4j.graph.properties import PROPERTIES
from cg_neo4j.store import terms
from cg_neo4j.store.cypher import Recipe, recipes
from cg_neo4j.store.database import Database, Row

DEFAULT_LIMIT = 25


def run(db: Database, query: str, parameters: Mapping[str, Any], write: bool) -> Iterator[Row]:
    recipe = recipe_named(query)
    if recipe is None:
        return db.query(query, parameters, write=write)
    return db.query(recipe.query, arguments(db, recipe, parameters), write=False)


def recipe_named(query: str) -> Recipe | None:
    """The recipe that a single word names. Anything longer is Cypher."""
    if not re.fullmatch(r"\s*[\w.-]*\s*", query):
        return None
    name = query.strip().lower().removesuffix(".cypher").replace("_", "-")
    if name not in recipes():
        raise UsageError(
            f"there is no recipe {query!r}", remedy=f"Choose from {', '.join(recipes())}."
        )
    return recipes()[name]


def arguments(db: Database, recipe: Recipe, given: Mapping[str, Any]) -> dict[str, Any]:
    """The values as the stored graph keys them, so that "The Cancers" finds `cancer`.

    A parameter that is optional, and not given, is null.
    """
    values = {"limit": DEFAULT_LIMIT} | dict(given) if "$limit" in recipe.query else dict(given)
    for name in sorted(values.keys() - {*recipe.parameters, "limit"}):
        taken = ", ".join([*recipe.parameters, *["limit"] * ("$limit" in recipe.query)]) or "none"
        raise UsageError(f"{recipe.name} has no parameter {name!r}", remedy=f"It takes: {taken}.")
    for name, meaning in recipe.parameters.items():
        if name not in values and not meaning.startswith("optional"):
            raise UsageError(f"{recipe.name} needs --param {name}=VALUE: {meaning}")
    for name, value in values.items():
        if name == "limit":
            if not re.fullmatch("[0-9]{1,18}", str(value)):
                raise UsageError(f"the limit must be a whole number, not {value!r}")
            values[name] = int(value)
        elif name in ("term", "other"):
            values[name] = _terms(db, str(value))
        elif name == "type":
            values[name] = str(value).strip().lower().replace("organization", "organisation")
        elif name == "status":
            values[name] = str(value).strip().lower()
            if values[name] not in ("known", "new"):
                raise UsageError(f"the status is known or new, not {value!r}")
        elif name in ("verb", "word"):
            values[name] = (verb_key if name == "verb" else word_name)(str(value))
    if "$equivalents" in recipe.query:
        values["equivalents"] = {name: list(each.names) for name, each in PROPERTIES.items()}
    return dict.fromkeys(recipe.parameters) | values


def _terms(db: Database, phrase: str) -> list[str]:
    """The ids of a phrase's terms and, unless it is a name, the heads of its narrower ones."""
    found, key = terms.find(db, phrase), term_key(phrase)
    heads = {term.key for term in found if not term.named}
    if not any(term.named and term_key(term.key) == key for term in found):
        heads.add(key)
    return [*(term.id for term in found), *sorted(heads)]
