from dataclasses import replace

from cg_neo4j.agent import reader
from cg_neo4j.extraction.documents import gather
from cg_neo4j.graph.entities import Relation
from cg_neo4j.store import structuring
from cg_neo4j.store.packing import packed
from cg_neo4j.store.structures import Structure

SENTENCES = [
    "In 1990, Dr Ada Byrne's firm bought 900 old lamps in São Paulo, İzmir and Cork.",
    "She said that they might not sell if prices fall on Tuesday.",
    "Nothing else.",
]


def test_a_structure_is_read_back_with_every_field(agent):
    text = " ".join(SENTENCES)
    readings = zip(map(text.index, SENTENCES), reader.read(agent, SENTENCES), strict=True)
    limited = Relation(0, "owns", 1, 0.9, (0,), time="1990", amount_value="900", taught=True)
    read = replace(gather(text, list(readings)), relations=(limited,))
    structures = structuring.of_document(read)
    assert structures[0].relations[0].limits == limited.limits and structures[1].indirect
    # Equality would pass over the terms' ids.
    assert repr([Structure.loads(packed(one.dumps())) for one in structures]) == repr(structures)
