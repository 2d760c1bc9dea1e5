"""`cgneo demo`."""

import io
import shlex
import shutil
import sys

from cg_neo4j.cli.ask import drawn
from cg_neo4j.cli.console import counted, show
from cg_neo4j.cli.drawing import show_reading
from cg_neo4j.cli.query import show_rows
from cg_neo4j.cli.read import summary
from cg_neo4j.cli.session import FastOption, opened

_TEXT = "Ada Lovelace, the daughter of Lord Byron, admired Charles Babbage. Zinc does not cure flu."
_CYPHER = """MATCH (:CgTerm {key: 'coffee'})-[f:FACT {verb: 'reduce'}]->(what)
RETURN what.name AS coffee_reduces ORDER BY coffee_reduces"""
_RECIPES = (
    ("The people, places and organisations", "entities", ("name", "type", "mentions")),
    ("Their typed relations", "relations", ("subject", "relation", "object", "time")),
    ("What happened when", "timeline", ("date", "subject", "verb", "object")),
    ("Who said what, which is no fact", "who-said", ("source", "subject", "predicate", "object")),
)
_QUESTION = "Who discovered radium?"
_NEXT = (
    "parse 'Heavy rain flooded the streets of Leeds.'",
    "teach '[Heavy rain] (flooded) the [streets of Leeds].'",
    "read YOUR-FOLDER",
    "cypher entity --param 'term=Marie Curie'",
    "explain --relation 'Marie Curie' spouse 'Pierre Curie'",
    "match '[?x] (causes) [?y]'",
    "serve",
)


def demo(fast: FastOption = False) -> None:
    """Run the whole path on bundled samples, and show what to try next.

    The samples stay in a memory that holds nothing else. Any other memory is left as it was.
    """
    from cg_neo4j.memory import samples

    with opened(fast=fast) as memory, samples.lent(memory) as kept:
        _step("Learn from the bundled examples", "ingest --starter")
        memory.ingest(starter=True)
        held = memory.status()
        show(f"{counted(held.examples, 'sentence')} and {counted(held.query_examples, 'query')}.")

        _step("Load a small knowledge base, and parse new sentences", "parse --links")
        memory.kb.load([samples.BASE])
        for reading in memory.parse(_TEXT, links=True):
            show_reading(reading)

        _step("Read two short documents into Neo4j", "read")
        show(f"{samples.documents()[-1].text.strip()}\n")
        show(summary("Stored", memory.read(*samples.documents())))
        if kept:
            memory.links.run()

        # In a memory that is in use, the recipes would list the user's own text.
        for title, recipe, columns in _RECIPES if kept else ():
            _step(title, f"cypher {recipe}")
            show_rows({name: row[name] for name in columns} for row in memory.cypher(recipe))

        _step("Query them in Cypher", "cypher")
        show(f"{_CYPHER}\n")
        show_rows(memory.cypher(_CYPHER))

        _step("Export the facts as Turtle", "export --view simple")
        turtle = io.BytesIO()
        memory.export(turtle, view="simple", documents=[samples.documents()[0].source])
        show(turtle.getvalue().decode().rstrip())

        program = "cgneo" if shutil.which("cgneo") else shlex.quote(sys.argv[0])
        _step("Try next", "--help")
        show("\n".join(f"  {program} {command}" for command in _NEXT))

        _step("Ask a question", "ask")
        # Whatever else the memory holds, the demo fetches no reading model.
        show(drawn(memory.using("fast").ask(_QUESTION)))


def _step(title: str, command: str) -> None:
    from rich.text import Text

    show(Text.assemble("\n", (title, "bold"), (f"  (cgneo {command})", "dim")))
