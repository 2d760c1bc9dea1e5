import threading
import time

import pytest

from cg_neo4j.errors import InputError
from cg_neo4j.memory.workbench import marking
from cg_neo4j.memory.workbench.background import JobOutcome, Jobs
from cg_neo4j.memory.workbench.desk import Desk
from tests.web.samples import STORY, read_story


@pytest.fixture
def desk(chain):
    opened = Desk(chain)
    yield opened
    opened.close()


def outcome(jobs, job):
    while not (found := next(one for one in jobs.all() if one.id == job.id)).outcome:
        time.sleep(0.02)
    return found.outcome


def span(words):
    return STORY.index(words), STORY.index(words) + len(words)


def test_a_file_replaces_its_namesake_only_when_told_to(desk, memory):
    def upload(text, **more):
        return outcome(desk.jobs, desk.upload("../notes/a.txt", text.encode(), **more))

    first = upload("Ada met Bo.").first
    assert upload("Ada met Bo.").unchanged == 1
    assert upload("Cy met Di.").clashes
    assert memory.library.heading(first).opening == "Ada met Bo."
    assert upload("Cy met Di.", existing="replace").first == first
    assert [(d.name, d.opening) for d in memory.library.find().documents] == [
        ("a.txt", "Cy met Di.")
    ]
    memory.cypher("MATCH (d:CgDocument) SET d.checked = true", write=True)
    with pytest.raises(InputError, match="additions"):
        desk.forget(first)
    desk.forget(first, with_additions=True)
    assert memory.status().documents == 0


def test_a_job_tells_its_progress_and_can_be_stopped():
    jobs, told, dismissed = Jobs(), threading.Event(), threading.Event()

    def work(progress):
        progress("Reading", 1, 4)
        told.set()
        dismissed.wait()
        progress("Reading", 2, 4)
        return JobOutcome(documents=1)

    job = jobs.add("read", "a.txt", work)
    told.wait()
    [running] = jobs.all()
    jobs.dismiss(job.id)
    dismissed.set()
    assert (running.task, running.done) == ("Reading", 0.25)
    assert outcome(jobs, job).documents == 0
    jobs.close()


def test_a_relation_across_sentences_keeps_the_marks_inside_it(chain):
    id = read_story(chain)
    marking.give_type(chain, id, span("Lumo Systems"), "Firm")
    marking.relate(chain, id, span("She"), "OWNS", span("Lumo Systems"))
    owned = [(r.subject.name, r.object.taught_types) for r in chain.relations.find(property="OWNS")]
    assert ("Ada Byrne", ("Firm",)) in owned
    assert len(chain.schema.example(STORY.partition("\n")[0]).entities) == 2
    with pytest.raises(InputError, match="within one sentence"):
        marking.give_type(chain, id, (0, len(STORY)), "Firm")
