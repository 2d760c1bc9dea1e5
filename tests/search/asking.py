"""A small memory to ask. Some queries are taught, and none of its sentences."""

from cg_neo4j import Memory
from cg_neo4j.graph.documents import Document
from tests.snapshots import empty

QUERIES = [
    "Who painted Guernica? => Guernica/u > painted/r",
    "Who invented the telephone? => telephone/u > invented/r",
    "What do bees make? => bees/c > make/r",
    "What did Volta invent? => Volta/u > invent/r",
    "What melts ice? => ice/u > melts/r",
    "Where was Hypatia born? => Hypatia/u > born/r",
    "When did Rome fall? => Rome/u > fall/r",
    "Does salt melt ice? => salt/u > melt/r > ice/u",
    "Is Oslo the capital of Norway? => Norway/u > capital/r > Oslo/u",
    "Who is the mayor of the capital of Chile? => Chile/u > capital/r > mayor/r",
    "Who is Anna Berg's brother? => Anna Berg/u > brother/r",
    "Which poets were born in Cork? => Cork/u > born/r > poets/c",
    "Which river crosses Vienna? => Vienna/u > crosses/r > river/c",
    "Who wrote Emma and lived in Bath? => Emma/u > wrote/r > lived/r > Bath/u",
    "Who owns the ship that carried Darwin? => Darwin/u > carried/r > ship/c > owns/r",
    "How many moons does Mars have? => Mars/u > moons/c",
    "Who is Sappho? => Sappho/u",
    "List all volcanoes => volcanoes/c",
    "nylon inventor => nylon/u > inventor/r",
    "granite => granite/u",
]
TEXT = """\
Ada Bell founded Acme in 1990.
Acme bought Bolt.
Cy founded Crux.
Ada Bell sold Crux.
Cy sold Bolt.
Dyna was acquired by Crux.
Acme is a company.
Eve wants to buy Dyna.
Eve was born in Poland.
Eve married Cy.
Eve admires Pierre Curie.
Eve admires Warsaw.
Pierre Curie taught physics.
Lima is the capital of Peru.
Acme chief executive Flo Gray resigned.
Gus Hill, the former mayor of Lima, opened a library.
Bolt employs 300 people.
Smoking causes lung cancer.
Sugar may cause diabetes.
Wifi does not cause cancer.
Coffee reduces the risk of gout.
Zinc does not cure influenza.
Tea does not prevent skin cancer.
Cy gave the keys back to Eve.
Eve found Lima to be dry.
The Red Kite Trust banned nets.
The Red Kite Trust (RKT) hired Eve.
O'Neil praised AC/DC.
Gorse bought Hale in 1995.
Gorse bought Inca in 2004.
Gorse bought Juno in 2011.
Hale is a firm.
Inca is a firm.
Juno is a firm.
Gus Hill is the former mayor of Lima.
Hale employs 40 people.
Ida is the teacher of Kai.
Max is the friend of Ida.
Ned is the friend of Kai.
Ola is the teacher of Ned.
Ida is the teacher of Pia.
Ned is the friend of Pia."""
URL = "https://example.org/notes"


def read(memory):
    memory.read(Document(URL, "notes", TEXT, url=URL, date="2020-01-02"), lines=True)


def holding(home, documents):
    """For a fixture: a memory of the queries and these documents."""
    with Memory(home) as memory:
        empty(memory)
        memory.teach(*QUERIES)
        assert not memory.read(*documents).errors
        yield memory


def asked(memory, question):
    """With the graph's candidates alone."""
    inquiry = memory._asker.inquiry(question)
    inquiry._readers = None
    return inquiry.result()


def labels(memory, question):
    """The answers' labels, with "!" after a negated one and "?" after a hedged one."""
    return [a.label + "!" * a.negated + "?" * a.hedged for a in asked(memory, question).answers]
