from concurrent.futures import ThreadPoolExecutor

import pytest

from cg_neo4j import Document
from cg_neo4j.errors import NotFoundError
from cg_neo4j.formats import notation, subnets
from cg_neo4j.memory.workbench import ConflictError, Workbench
from tests.snapshots import snapshot
from tests.web.samples import QUERY, TAUGHT, read_samples

RIGHT = notation.loads("[Rain] (flooded) [Leeds].")
WRONG = notation.loads("[Rain] (flooded) Leeds.")
OTHER = notation.loads("Rain (flooded) [Leeds].")


@pytest.fixture
def bench(memory):
    with Workbench(memory.using("chain"), scored=False) as opened:
        yield opened


def test_undo_restores_every_earlier_memory(bench, memory):
    version, taken = "", []
    for judge, graph in [
        (bench.reject, WRONG),
        (bench.accept, RIGHT),
        (bench.accept, WRONG),  # which pardons it
        (bench.accept, RIGHT),
        (bench.reject, RIGHT),  # which brings the other back
    ]:
        before = snapshot(memory)
        verdict = judge(graph, version)
        version = verdict.draft.version
        taken.append((verdict.step, before))
    assert verdict.draft.drawing == WRONG
    for step, before in reversed(taken):
        bench.undo(step)
        assert snapshot(memory) == before


def test_nothing_overwrites_or_undoes_what_another_taught(bench, memory):
    mine = bench.accept(WRONG)
    memory.teach(RIGHT)
    before = snapshot(memory)
    for stale in (
        lambda: bench.accept(OTHER, mine.draft.version),
        lambda: bench.reject(WRONG, mine.draft.version),
        lambda: bench.undo(mine.step),
    ):
        with pytest.raises(ConflictError) as caught:
            stale()
        assert caught.value.current.drawing == RIGHT
    bench.undo(bench.accept(RIGHT, mine.draft.version).step)
    assert snapshot(memory) == before


def test_of_simultaneous_saves_exactly_one_goes_through(bench):
    with ThreadPoolExecutor(3) as pool:
        saves = [pool.submit(bench.accept, graph) for graph in (RIGHT, WRONG, OTHER)]
    [won] = [save.result() for save in saves if not isinstance(save.exception(), ConflictError)]
    assert bench.sentence(RIGHT.text) == won.draft


def test_subnets_have_versions_too(bench):
    first, second = subnets.loads(QUERY), subnets.loads("Who founded Acme? => Acme/unit")
    version = bench.accept(first).draft.version
    with pytest.raises(ConflictError):
        bench.accept(second)
    assert bench.undo(bench.accept(second, version).step).drawing == first


def test_the_queue_has_each_untaught_sentence_once(memory):
    read_samples(memory)
    waiting = {"Bo sold Bolt.", "Floods closed the old bridge over the river in May."}
    text = " ".join([*waiting, *waiting, "Hello."])
    memory.using("chain").read(Document("more", "more.txt", text))
    with Workbench(memory.using("fast"), scored=False) as bench:
        queue = bench.queue()
        assert sorted(one.text for one in queue) == sorted(waiting)
        assert all(one.confidence == bench.sentence(one.text).confidence for one in queue)
        bench.accept(notation.loads("[Bo] (sold) [Bolt]."))
        assert len(bench.queue()) == 1


def test_a_memory_without_the_starter_drafts_a_blank_and_then_learns(memory):
    memory.forget(starter=True)
    with Workbench(memory.using("fast"), scored=False) as bench:
        assert "no examples" in bench.sentence(RIGHT.text).note
        assert "no examples" in bench.query("capital of Peru").note
        bench.accept(notation.loads(TAUGHT[0]))
        assert bench.sentence(RIGHT.text).drawing.nodes


def test_a_term_leads_to_its_highlighted_source(memory):
    read_samples(memory)
    assert [(t.name, t.statements) for t in memory.terms.search(limit=1)] == [("Acme", 2)]
    assert [term.key for term in memory.terms.search("ZIN")] == ["zinc"]
    assert memory.terms.search('"(*') == []
    [denied] = memory.terms.page("The Flu").statements
    source = memory.terms.source(denied.id)
    marked = [source.text[one.start : one.end] for one in source.highlights]
    assert denied.negated
    assert marked == ["Zinc", "does not cure", "the flu"]
    assert (source.before, source.after) == ("Acme bought Bolt.", "Apex hired Cy.")
    memory.aliases.merge("Apex", "Acme")
    assert [term.name for term in memory.terms.search("apex")] == ["Acme"]
    assert (memory.terms.page("Apex").total, memory.terms.page("acme").aliases) == (3, ["apex"])
    with pytest.raises(NotFoundError):
        memory.terms.page("nobody")
