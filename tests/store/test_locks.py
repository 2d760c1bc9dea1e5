import pytest

from cg_neo4j.store import locks


def test_names_are_taken_once_and_in_order_after_a_lane():
    held = locks.Locks([locks.of_holder("f"), locks.of_document("b"), locks.of_document("a")])
    assert held.first[0] in locks.ALL_LANES
    assert held.first[1:] == ["document a", "document b", "holder f"]
    assert held.add(["term y", "term x", "document a"]) == ["term x", "term y"]
    assert held.add(["term x"]) == []
    with pytest.raises(locks.Crowded):
        held.add(["term w"])


def test_work_that_needs_the_whole_memory_starts_again_and_locks_leave_nothing(database):
    def work(tx):
        tx.run("CREATE (:Tried {alone: $alone})", alone=tx.is_alone)
        tx.need_all()

    database.transaction(work, only=["document a"])
    rows = database.read("MATCH (n) WHERE NOT n:CgMemory RETURN n.alone AS alone")
    assert rows == [{"alone": True}]
