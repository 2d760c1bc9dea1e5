import numpy as np

from cg_neo4j.agent.learner.model import word_spans
from cg_neo4j.agent.learner.syntax import word_vectors
from cg_neo4j.text.encoder import Encoder
from cg_neo4j.text.tokens import tokenize


def syntax(text, word):
    vectors = word_vectors(Encoder.load(), text, word_spans(tokenize(text)))
    return vectors[text.split().index(word), Encoder.WIDTH :]


def test_a_word_lies_nearer_to_others_in_its_role_than_to_itself_in_another():
    verb = syntax("Mayor plans new tram line", "plans")
    noun = syntax("Tram plans were rejected by voters", "plans")
    apart = np.linalg.norm(verb - noun)
    assert np.linalg.norm(verb - syntax("Baker opens second shop", "opens")) < apart / 2
    assert np.linalg.norm(noun - syntax("Bread prices are set by law", "prices")) < apart / 2
