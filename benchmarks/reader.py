"""The reader's figures, on the development sets.

python benchmarks/reader.py DATA [FIGURE]... [--fast]
"""

import gzip
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scoring import chosen
from threadpoolctl import threadpool_limits

from cg_neo4j.reader import analyse, labels, network
from cg_neo4j.reader.words import pieces
from cg_neo4j.text.encoder import start_session
from cg_neo4j.text.inflection import lemma
from cg_neo4j.text.sentences import split

Record = dict[str, Any]
UNTUNED = "751bff37182d3f1213fa05d7196b954e230abad9"


def records(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def show(name: str, figures: dict[str, float]) -> None:
    print(
        f"{name:22}", "  ".join(f"{key} {value:.1f}" for key, value in figures.items()), flush=True
    )


def trees(data: Path, fast: bool) -> None:
    """On the treebanks' own words, punctuation included, and without the labels' subtypes."""
    for name in ("ewt", "gum"):
        content = gzip.decompress((data / "treebanks" / f"{name}-dev.conllu.gz").read_bytes())
        sentences = [
            [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
            for block in content.decode().strip().split("\n\n")
        ]
        outputs = network.outputs([pieces([row[1] for row in rows]) for rows in sentences], fast)
        right = Counter[str]()
        for rows, output in zip(sentences, outputs, strict=True):
            for at, row in enumerate(rows):
                tag, head = labels.PENN_TAGS[output.penn[at]], output.heads[at]
                label = labels.DEPENDENCIES[output.dependencies[at] if head else 0].split(":")[0]
                right["tags"] += labels.UNIVERSAL_TAGS[output.universal[at]] == row[3]
                right["Penn tags"] += tag == row[4]
                right["lemmas"] += lemma(row[1], tag) == row[2]
                right["UAS"] += head == int(row[6])
                right["LAS"] += head == int(row[6]) and label == row[7].split(":")[0]
        show(name, {key: 100 * count / sum(map(len, sentences)) for key, count in right.items()})


def untuned(texts: list[str]) -> Any:
    """The vectors of all-MiniLM-L6-v2 as it was published, in 8 bits."""
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    model, vocabulary = (
        hf_hub_download("Xenova/all-MiniLM-L6-v2", name, revision=UNTUNED)
        for name in ("onnx/model_quantized.onnx", "tokenizer.json")
    )
    session, tokenizer, rows = start_session(Path(model)), Tokenizer.from_file(vocabulary), []
    tokenizer.no_padding()
    for text in texts:
        ids = np.array([tokenizer.encode(text).ids])
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        rows.append(session.run(None, feed)[0][0].mean(axis=0))
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def retrieval(data: Path, fast: bool) -> None:
    """A paragraph scores as its nearest sentence, and is right if it holds the answer."""
    paragraphs = [
        paragraph
        for article in records(data / "answers" / "articles.jsonl")
        for paragraph in article["text"].split("\n")
        if paragraph.strip()
    ]
    cut = [[paragraph[start:end] for start, end in split(paragraph)] for paragraph in paragraphs]
    starts = np.cumsum([0, *map(len, cut)])[:-1]
    asked = [each for each in records(data / "answers" / "about-articles.jsonl") if each["answers"]]
    holds = np.array(
        [
            [any(a["label"] in text for a in each["answers"]) for text in paragraphs]
            for each in asked
        ]
    )
    models: dict[str, Callable[[list[str]], Any]] = {
        "reader": lambda texts: np.stack([each.vector for each in analyse(texts, fast=fast)]),
        "untuned": untuned,
    }
    for name, vectors in models.items():
        near = vectors([each["text"] for each in asked]) @ vectors([s for p in cut for s in p]).T
        ranked = np.take_along_axis(holds, (-np.maximum.reduceat(near, starts, 1)).argsort(1), 1)
        show(f"retrieval, {name}", {f"top {n}": 100 * ranked[:, :n].any(1).mean() for n in (1, 5)})


FIGURES = {each.__name__: each for each in (trees, retrieval)}


def main() -> None:
    options, figures = chosen(__doc__, FIGURES, "--fast")
    with threadpool_limits(1):
        for figure in figures:
            figure(options.data, options.fast)


if __name__ == "__main__":
    main()
