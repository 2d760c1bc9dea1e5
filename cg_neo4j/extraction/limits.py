"""A relation's time and amount, from the statement whose words join its ends."""

from collections.abc import Sequence
from dataclasses import replace

from cg_neo4j.extraction.bonds import Bond, Bonds
from cg_neo4j.graph.entities import Entity, Relation
from cg_neo4j.graph.readings import Pair, Role, Statement


def limited(relation: Relation, bonds: Bonds, joining: Sequence[Bond]) -> Relation:
    """With the limits that the direct bonds of its sentence agree on."""
    found = {
        _limited(relation, statement, bonds.document.entities)
        for bond in joining
        if bond.direct and (statement := _statement(bonds, bond))
    }
    return found.pop() if len(found) == 1 else relation


def _statement(bonds: Bonds, bond: Bond) -> Statement | None:
    """Of "Ada left in 1980 and joined Lumo in 1990", the one that has the words at both ends."""
    scope = bonds.scope(bond.sentence)
    ends = [scope.tree.words[bond.path[at]].start for at in (0, -1)]
    for at in bond.path:
        for statement in scope.statements.get(at, ()):
            terms = [role.term for role in statement.roles if role.term]
            terms += [*statement.mentions, *(term.owner for term in terms if term.owner)]
            if statement.is_fact and all(any(t.start <= e < t.end for t in terms) for e in ends):
                return statement
    return None


def _limited(relation: Relation, statement: Statement, entities: Sequence[Entity]) -> Relation:
    ends = (relation.subject, relation.object)

    def entity(role: Role) -> Entity | None:
        return entities[role.term.entity] if role.term and role.term.entity is not None else None

    def is_own(pair: Pair) -> bool:
        terms = (statement.roles[at].term for at in (pair.subject, pair.object))
        return all(term and term.entity in ends for term in terms)

    others = [role for role in statement.roles if not (role.term and role.term.entity in ends)]
    pair = max(statement.pairs, key=is_own, default=None)
    times = [role for role in others if role.name == "time"]
    time = pair.time if pair and is_own(pair) else " ".join(map(_worded, times))
    values = (each.value or "" for role in times if (each := entity(role)))
    # A duration or an hour has a value too, but no place on a timeline.
    date = next((value for value in values if value[:3].isdigit()), None)
    sums = [each for role in others if (each := entity(role)) and each.kind == "quantity"]
    amount = sums[0].name if sums else pair.amount if pair and is_own(pair) else None
    if any(entities[end].kind == "time" for end in ends):
        time = None
    return replace(
        relation,
        time=time or None,
        time_value=date if time else None,
        amount=amount,
        amount_value=sums[0].value if sums else None,
    )


def _worded(role: Role) -> str:
    return role.phrase if role.marker in ("", "in", "on", "at") else f"{role.marker} {role.phrase}"
