"""A floor under the FACT edges of whole texts, a little below what they reach."""

from pathlib import Path

_, *TEXTS = Path(__file__).with_name("facts.txt").read_text("utf-8").strip().split("\n\n")


def test_edges_are_true_and_plain_facts_are_edges(facts):
    false, missed, edges, plain = [], [], 0, 0
    for text, *lines in map(str.splitlines, TEXTS):
        allowed = {tuple(line.lower().split()[1:]): line[0] == "!" for line in lines}
        found = set()
        for edge in facts(text):
            subject, _, target = (end.split() for end in edge.split(" | "))
            own = {(a, b) for a, b in allowed if a in subject and b in target}
            found |= own
            false += [] if own else [edge]
            edges += 1
        missed += [pair for pair, is_plain in allowed.items() if is_plain and pair not in found]
        plain += sum(allowed.values())
    assert len(false) <= 0.07 * edges, false
    assert len(missed) <= 0.1 * plain, missed
