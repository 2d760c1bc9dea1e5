"""From a sentence to its reading: the agent's graph, and the statements that follow from it."""

from cg_neo4j.agent.agent import POLICY, Agent
from cg_neo4j.errors import InputError
from cg_neo4j.graph import Graph
from cg_neo4j.graph.readings import Reading
from cg_neo4j.knowledge.statements import derive


def read(agent: Agent, text: str) -> Reading:
    """A sentence that is refused gives an empty reading with the reason."""
    try:
        proposal = agent.parse(text)
    except InputError as error:
        return Reading(Graph(text), 0.0, error=str(error))
    return Reading(
        proposal.graph.graph(),
        proposal.confidence,
        derive(proposal.graph, proposal.confidence),
        replayed=POLICY in proposal.deciders,
    )
