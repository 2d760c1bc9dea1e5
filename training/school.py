"""All the sheets that the bundled networks learn from, labelled by people or by the teacher."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import torch

from training import corpora, labelling, own
from training.corpora import Passage
from training.fitting import DEVICE, WORKERS, save
from training.sheets import Sheet, stretches

_STRETCH_WORDS, _OWN_PASSAGES, _OWN_SENTENCES = 220, 3000, 4
#: Written text ends before a longer sentence, since the writer has then lost its way.
_MOST_WORDS, _MOST_LETTERS = 75, 400
#: A passage with a smaller share of different words is going round in circles.
_LEAST_VARIETY = 0.33
#: Each process holds its own teacher, which takes about 5 GB of the device.
_FILE_SHEETS, _MOST_TEACHERS = 1000, 11


def gold(data: Path) -> dict[str, list[Sheet]]:
    passages = {
        name: [
            s for p in corpora.treebank(data, name, "train") for s in stretches(p, _STRETCH_WORDS)
        ]
        for name in ("ewt", "gum")
    }
    passages |= {
        "articles": corpora.articles(data, "train"),
        "single": corpora.singles(data),
        "pronouns": corpora.plain("pronouns", data / "pronouns" / "train.jsonl"),
        "own": own.passages(_OWN_PASSAGES, _OWN_SENTENCES, seed=0),
    }
    properties = corpora.properties(data)
    return {name: [Sheet.of(p, properties) for p in found] for name, found in passages.items()}


def _of_text(text: str) -> list[Sheet]:
    """Without an unfinished last sentence, and without any that is said twice."""
    found = {}
    for sentence in (each for line in text.splitlines() for each in corpora.sentences(line)):
        if sum(len(word.text) for word in sentence) > _MOST_LETTERS or len(sentence) > _MOST_WORDS:
            break
        if sentence:
            found.setdefault(tuple(word.text for word in sentence), sentence)
    sentences = list(found.values())
    if sentences and sentences[-1][-1].text not in '.?!"':
        sentences.pop()
    said = [word.text for sentence in sentences for word in sentence]
    is_varied = len(set(said)) > _LEAST_VARIETY * len(said)
    return [Sheet.of(Passage("written", sentences), [])] if is_varied else []


@cache
def _teacher(path: Path) -> torch.nn.Module:
    torch.set_num_threads(1)
    return torch.load(path, DEVICE, weights_only=False).eval()


def _complete(teacher: Path, items: list[Sheet] | list[str], path: Path) -> None:
    sheets = [s for each in items for s in (_of_text(each) if isinstance(each, str) else [each])]
    parts = labelling.parts(sheets)
    save([each for part in parts for each in labelling.completed(_teacher(teacher), part)], path)


def completed(
    teacher: Path, items: dict[str, list[Sheet] | list[str]], work: Path
) -> dict[str, list[Sheet]]:
    """The sheets and texts with the teacher's labels. Each file of them is made only once."""
    files = {
        work / f"{name}-{at}.pt": (name, given[at : at + _FILE_SHEETS])
        for name, given in items.items()
        for at in range(0, len(given), _FILE_SHEETS)
    }
    found = defaultdict(list)
    torch.cuda.empty_cache()
    with ProcessPoolExecutor(min(WORKERS, _MOST_TEACHERS) or 1, get_context("spawn")) as pool:
        jobs = {
            path: pool.submit(_complete, teacher, given, path)
            for path, (_, given) in files.items()
            if not path.exists()
        }
        for path, (name, _) in files.items():
            if path in jobs:
                jobs[path].result()
            found[name] += torch.load(path, weights_only=False)
    return found
