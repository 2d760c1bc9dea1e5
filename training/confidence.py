"""Fits the weights of a statement's confidence, and shows its calibration on news.

    python -m training.confidence DATA [--unjudged]

The statements that it learns from are drawn from relations/train.jsonl and the latest speeches.
verdicts.txt has a digest and a verdict for each, and --unjudged prints those that it lacks.
"""

import argparse
import json
from pathlib import Path
from random import Random
from statistics import fmean

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import roc_auc_score

from cg_neo4j.agent.agent import Agent
from cg_neo4j.agent.controller import Example
from cg_neo4j.agent.learner import Learner
from cg_neo4j.entities.mending import analysed
from cg_neo4j.extraction import confidence
from cg_neo4j.extraction.statements import described
from cg_neo4j.formats import examples, files
from cg_neo4j.graph import WordGraph
from cg_neo4j.text.cleaning import cleaned
from cg_neo4j.text.sentences import split
from cg_neo4j.text.tokens import digest
from training.corpora import records

VERDICTS = Path(__file__).with_name("verdicts.txt")
SENTENCES, SPEECHES, BINS = {"articles": 190, "speeches": 90, "news": 130}, 30, 4


def texts(data: Path, part: str) -> list[str]:
    if part == "articles":
        return [record["text"] for record in records(data / "relations" / "train.jsonl")]
    paths = sorted((data / "prose" / part).iterdir())
    chosen = paths[-SPEECHES:] if part == "speeches" else paths[::2]
    return [cleaned(files.read_text(path)) for path in chosen]


def judged(data: Path, part: str, agent: Agent, unjudged: bool) -> list[tuple[dict, bool]]:
    """The features and the verdict of every statement of some sentences."""
    sentences = [text[start:end] for text in texts(data, part) for start, end in split(text)]
    verdicts = dict(map(str.split, VERDICTS.read_text("utf-8").splitlines()[1:]))
    found = []
    for text in Random(0).sample(sentences, SENTENCES[part]):
        lacking = []
        for each, features in described(agent.parse(text).graph, analysed([text])[0]):
            flags = " (negated)" * each.negated + " (hedged)" * each.hedged
            shown = f"{each.subject} | {each.predicate} | {each.object}{flags}"
            if (key := digest(text, shown)[:12]) in verdicts:
                found.append((features, verdicts[key] == "1"))
            else:
                lacking.append(f"    {key} {shown}")
        if unjudged and lacking:
            print(text, *lacking, sep="\n")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--unjudged", action="store_true")
    options = parser.parse_args()
    starter = [Example(WordGraph.of(graph), starter=True) for graph in examples.starter().graphs]
    agent = Agent(Learner.fit(starter))
    parts = {part: judged(options.data, part, agent, options.unjudged) for part in SENTENCES}
    if options.unjudged:
        return
    taught, news, table = parts["articles"] + parts["speeches"], parts["news"], DictVectorizer()
    inputs = table.fit_transform([features for features, _ in taught])
    model = LogisticRegressionCV(scoring="neg_log_loss", max_iter=1000)
    model.fit(inputs, [right for *_, right in taught])
    weights = dict(zip(table.feature_names_, model.coef_[0].round(3).tolist(), strict=True))
    weights["bias"] = round(weights["bias"] + model.intercept_[0], 3)
    confidence.WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")

    inputs = table.transform([features for features, _ in news])
    ranked = sorted(zip(model.predict_proba(inputs)[:, 1], [r for *_, r in news], strict=True))
    print(f"fitted to {len(taught)} statements; on {len(news)} from the news:")
    for at in range(BINS):
        chances, rights = zip(
            *ranked[at * len(ranked) // BINS : (at + 1) * len(ranked) // BINS], strict=True
        )
        print(f"  {len(chances)}: confidence {fmean(chances):.2f}, right {fmean(rights):.2f}")
    print(f"  area under the ROC curve {roc_auc_score(*[*zip(*ranked, strict=True)][::-1]):.2f}")


if __name__ == "__main__":
    main()
