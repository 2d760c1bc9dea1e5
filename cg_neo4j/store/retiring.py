"""Keeping the user's additions when the node that carries them must go.

They move to a `CgRetired` node, and from there to the node that takes the old one's place, be it
in the same transaction or after a later read.
"""

from collections.abc import Collection, Mapping

from cg_neo4j.store import additions
from cg_neo4j.store.additions import Added
from cg_neo4j.store.cypher import statements
from cg_neo4j.store.database import Row, Transaction
from cg_neo4j.store.pairing import paired
from cg_neo4j.text.tokens import digest

_CYPHER = statements("retiring")


def retire(tx: Transaction, graphs: Collection[str], *, whole: bool) -> dict[str, Added]:
    """Take the additions off the graphs' parts and, if `whole`, off the graphs themselves.

    Gives them by the element id of the node that now has them.
    """
    added = additions.of(tx, _CYPHER["parts"], ids=list(graphs), whole=whole) if graphs else []
    if not added:
        return {}
    # The user's relationships may end anywhere.
    tx.need_all()
    by_node = {one.node: one for one in added}
    rows = [
        {"node": one.node, "label": one.label, "text": one.text}
        | {"document": row["document"], "keys": _keys(row)}
        for row in tx.run(_CYPHER["by_element"] + _CYPHER["describe"], nodes=list(by_node))
        for one in [by_node[row["node"]]]
    ]
    targets = {row["old"]: row["new"] for row in tx.run(_CYPHER["retire"], rows=rows)}
    additions.move(tx, added, targets)
    return {targets[one.node]: one for one in added}


def reinstate(tx: Transaction, drawn: Mapping[str, str], *, whole: bool) -> set[str]:
    """Give retired additions to the parts that fit them, of graphs that were just `drawn`.

    That maps each graph's id to its document's. Gives the element ids of the retired nodes that
    are thereby gone.
    """
    rows = tx.run(_CYPHER["retired"], documents=sorted(set(drawn.values()))) if drawn else []
    if not rows:
        return set()
    tx.need_all()
    documents = {row["document"] for row in rows}
    ids = [id for id, document in drawn.items() if document in documents]
    parts = tx.stream(_CYPHER["parts"] + _CYPHER["describe"], ids=ids, whole=whole)
    sought = {key for row in rows for key in row["keys"]}
    fitting = {row["node"]: keys for row in parts if not sought.isdisjoint(keys := _keys(row))}
    pairs = paired({row["node"]: row["keys"] for row in rows}, fitting)
    targets = {old: new for new, old in pairs.items()}
    additions.move(tx, additions.to_nodes(tx, list(targets)), targets)
    tx.run(_CYPHER["nodes"] + _CYPHER["delete"], nodes=list(targets))
    return set(targets)


def retire_documents(tx: Transaction, ids: list[str]) -> list[Added]:
    """Of these emptied documents, retire those with additions, or with retired parts."""
    added = additions.of(tx, _CYPHER["documents"], ids=ids)
    annotated = [one.node for one in added]
    tx.run(_CYPHER["documents"] + _CYPHER["retire_documents"], ids=ids, annotated=annotated)
    return added


def reinstate_documents(tx: Transaction, source_keys: list[str]) -> None:
    tx.run(_CYPHER["reinstate_documents"], keys=source_keys)


def _keys(row: Row) -> list[str]:
    """What a node's successor has in common with it, from the closest likeness to the loosest."""
    kind, *content = row["content"]
    likenesses = [[row["graph"], *content], content]
    if kind == "statement":
        subject, _, target, verb, negated = content
        shared = [[subject, verb], [verb, target], [subject, target], [verb]]
        likenesses += [[*each, negated] for each in shared]
    elif kind == "node":
        is_concept, _, _, head = content
        likenesses.append([is_concept, head])
    return [digest(row["document"], row["sentence"], kind, repr(each)) for each in likenesses]
