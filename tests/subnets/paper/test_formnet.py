from itertools import pairwise, product
from math import log

import numpy as np
import pytest

from cg_neo4j.formats.subnets import dumps_tree, loads
from cg_neo4j.graph.subnet import Form
from cg_neo4j.subnets.learner import examples_of
from cg_neo4j.subnets.lexicon import Name
from cg_neo4j.subnets.paper import chunker, crf, networker, seeds
from cg_neo4j.subnets.query import FORMS, Query
from tests.subnets.queries import facts, requests

UNIT, CLASS, RELATION, SYSTEM = range(4)


def test_the_chunker_finds_the_noun_phrases_of_an_unseen_query():
    fitted = chunker.Chunker(chunker.fitted(examples_of(facts() + requests())))
    labels = fitted.labels(Query.of("What is the area of Puerto Rico?"))
    assert chunker.numbers(labels) == [0, 0, 0, 1, 2, 3, 3, 4]


@pytest.mark.parametrize("length", range(1, 5))
def test_the_chain_against_brute_force(length):
    random = np.random.default_rng(length)
    scores, moves = random.normal(size=(length, 3)), random.normal(size=(3, 3))
    paths = np.array(list(product(range(3), repeat=length)))
    totals = [scores[range(length), p].sum() + sum(moves[m] for m in pairwise(p)) for p in paths]
    chances = np.exp(totals) / np.exp(totals).sum()
    partition, marginals, expected = crf._Corpus([[0] * length], moves).expectations(scores, moves)
    assert crf.viterbi(scores, moves) == paths[np.argmax(totals)].tolist()
    assert partition == pytest.approx(log(np.exp(totals).sum()))
    assert marginals == pytest.approx(np.tensordot(chances, np.eye(3)[paths], 1))
    counts = [sum(move == (0, 1) for move in pairwise(path)) for path in paths.tolist()]
    assert expected[0, 1] == pytest.approx(chances @ counts)


def test_induction_learns_what_atomic_tests_cannot():
    sequences = [[[f"a{a}", f"b{b}"]] for a, b in product(range(2), repeat=2)]
    either = [[0], [1], [1], [0]]

    def labels(rounds):
        field = crf.Field(crf.fitted(sequences * 10, either * 10, np.zeros((2, 2)), rounds))
        return [field.labels(sequence) for sequence in sequences]

    assert labels(rounds=1) == either != labels(rounds=0)


def test_equation_5():
    lines = ["x y z => x/u > y/r > z/c", "x y => x/u > y/r"]
    weights = networker.fitted([tree for _, tree in examples_of(map(loads, lines))])["form_weights"]
    assert weights[UNIT, RELATION] == pytest.approx(1 + log((2 + 1) / 2))
    assert weights[RELATION, CLASS] == pytest.approx(1 + log(2 / 2))
    assert weights[SYSTEM, UNIT] == pytest.approx(1 + log(networker.UNSEEN / 2))


def test_the_root_is_the_collapsed_name_after_two_joined_chunks():
    query = Query.of("radio and stage versions of Little Women")
    words = [(0, UNIT, 0), (2, CLASS, 2), (3, RELATION, 2), (5, UNIT, 4), (6, UNIT, 4)]
    nodes = [networker.ChunkNode((at, at + 1), FORMS[form], chunk) for at, form, chunk in words]
    weights = networker.fitted([tree for _, tree in examples_of(requests())])
    tree = networker.network(query, networker.collapsed(nodes), weights)
    expected = "Little Women/u > stage/c > versions/r > radio/u"
    assert dumps_tree(query.subnet(tree)) == expected


def test_seeds_follow_centrality_and_then_wordnet():
    seen = [(0.1, Form.UNIT), (0.2, Form.UNIT), (0.3, Form.CLASS), (0.7, Form.SYSTEM)]
    cuts = seeds.thresholds([*seen, (0.9, Form.RELATION)])
    assert cuts == (0.3, 0.7)
    assert [seeds.seed("x", "NN", Name(True, level), cuts) for level, _ in seen] == [
        form for _, form in seen
    ]
    assert seeds.seed("x", "NN", Name(is_property=True), cuts) is Form.RELATION
    words = {"thursday": "NNP", "witches": "NNS", "driving": "VBG", "school": "NN", "zzz": "NN"}
    forms = [Form.UNIT, Form.CLASS, Form.RELATION, Form.SYSTEM, None]
    assert [seeds.seed(word, tag, None, cuts) for word, tag in words.items()] == forms
