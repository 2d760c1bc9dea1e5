"""The unlabelled sentences that the teacher reads for the student."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from cg_neo4j.agent.learner.finetuning import Sentence
from cg_neo4j.agent.learner.model import word_spans
from cg_neo4j.formats.examples import starter
from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.graph.conceptual import runs
from cg_neo4j.progress import silent
from cg_neo4j.text import sentences, wordnet
from cg_neo4j.text.inflection import infinitive, is_verb
from cg_neo4j.text.tags import lexicon, tag
from cg_neo4j.text.tokens import tokenize

_WORDS, _SPLICED = 600_000, 20_000
_AUXILIARIES = ("be", "have", "do")


def whole(text: str) -> Sentence:
    return text, word_spans(tokenize(text))


def bare(text: str) -> Sentence:
    """The same words as a headline has them: without articles, punctuation or apostrophes."""
    words = [re.sub(r"(?<=\w)['’]", "", token.text) for token in tokenize(text) if token.is_word]
    ends = np.cumsum([len(word) + 1 for word in words]).tolist()
    spans = [(end - 1 - len(word), end - 1) for word, end in zip(words, ends, strict=True)]
    return " ".join(words), spans


def _present(text: str) -> str:
    """Past tenses turned into present ones, which are harder to tell from nouns."""
    tokens = tokenize(text)
    tags = tag(tokens)
    for at in range(len(tokens) - 1, 0, -1):
        word, start, end, _ = tokens[at]
        before = tokens[at - 1].text.lower()
        follows_subject = tags[at - 1].startswith("NN") or tags[at - 1] == "PRP"
        if tags[at] == "VBD" and follows_subject and word not in ("was", "were", "had"):
            verb = infinitive(word)
            if not (tags[at - 1].endswith("S") or before in ("i", "we", "you", "they")):
                verb = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
                verb += "es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s"
            text = text[:start] + verb + text[end:]
    return text


def gathered(speeches: Path) -> list[str]:
    """Sentences in a fixed random order, with like numbers of words from each of three sources."""
    spoken = []
    for path in sorted(speeches.glob("*.txt")):
        if path.name >= "1946":
            text = path.read_text(encoding="utf-8")
            spoken += [text[start:end] for start, end in sentences.split(text)]
    definitions, examples = [], []
    for path in sorted(wordnet.unpacked(silent).rglob("data.*")):
        for gloss in re.findall(r"\| (.*)", path.read_text(encoding="utf-8")):
            definitions.append(re.sub(r"\(.*?\)", "", gloss).split(";")[0])
            examples += re.findall(r'"(.*?)"', gloss)
    chance = random.Random(0)
    texts = [text for source in (spoken, definitions, examples) for text in _some(source, chance)]
    chance.shuffle(texts)
    return [_present(text) if at % 2 else text for at, text in enumerate(texts)]


def _some(source: Sequence[str], chance: random.Random) -> Iterator[str]:
    distinct = sorted({" ".join(text.split()) for text in source})
    words = 0
    for text in chance.sample(distinct, len(distinct)):
        count = len(whole(text)[1])
        if 4 <= count <= 32 and words < _WORDS / 3:
            words += count
            yield text[0].upper() + text[1:]


def spliced(texts: Sequence[str]) -> list[str]:
    """Starter sentences with the texts' noun phrases, and other verbs, in the place of their own.

    The texts have few headlines, and few verbs that could be taken for the end of a compound.
    """
    known = lexicon()
    phrases: list[str] = []
    for text in texts:
        tokens = tokenize(text)
        sorts = "".join({"NN": "n", "JJ": "j"}.get(name[:2], " ") for name in tag(tokens))
        for found in re.finditer("j*n+", sorts):
            if len(found[0]) > 1 or len(phrases) % 3 == 0:
                phrases.append(text[tokens[found.start()].start : tokens[found.end() - 1].end])
    counts = Counter(infinitive(w) for text in texts for w in text.split() if _is_full_verb(w))
    verbs = sorted(w for w, count in counts.items() if count > 3 and w + "s" in known)
    patterns = [WordGraph.of(graph) for graph in starter().graphs]
    chance, made = random.Random(0), []
    for graph in chance.choices(patterns, [1 / len(g.words) for g in patterns], k=_SPLICED):
        text, tokens = graph.text, graph.tokens
        for run in reversed(list(runs(graph.kinds))):
            if graph.kinds[run[0]] is Kind.CONCEPT:
                if tag([tokens[run[-1]]])[0].startswith("NN") and chance.random() < 0.75:
                    start, end = tokens[run[0]].start, tokens[run[-1]].end
                    text = text[:start] + chance.choice(phrases) + text[end:]
                continue
            for word, start, end, _ in reversed([tokens[at] for at in run]):
                if _is_full_verb(word) and chance.random() < 0.75:
                    verb = chance.choice(verbs)
                    finite = word.endswith("s") or start == tokens[run[0]].start
                    if word == infinitive(word):
                        text = text[:start] + verb + text[end:]
                    elif finite and not word.endswith("ing") and chance.random() < 0.75:
                        text = text[:start] + verb + "s" + text[end:]
        made.append(text[0].upper() + text[1:])
    return sorted(set(made))


def _is_full_verb(word: str) -> bool:
    closed = lexicon().get(word, "")[:2] not in ("VB", "NN")
    return word.islower() and is_verb(word) and not closed and infinitive(word) not in _AUXILIARIES
