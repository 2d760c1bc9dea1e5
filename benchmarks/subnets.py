"""The figures of docs/methods/subnets.md.

python benchmarks/subnets.py DATA [PART...] [--method NAME] [--kb] [--predictions FOLDER]

DATA holds subnets/{trec,web,lcquad}.jsonl and dbpedia/. A query's fold is its line number modulo
5, or in trec its topic's number, since the queries of a topic share words. Folds 0 and 1 served to
make design choices, so each line also gives the consistency index of the other three.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from statistics import mean, median

from cg_neo4j.evaluation.subnets import Dataset, Experiment, tables
from cg_neo4j.formats import examples, records
from cg_neo4j.formats.subnets import of_subnet, to_subnet
from cg_neo4j.graph.subnet import consistency, positions
from cg_neo4j.kb import lexicon as subnet_lexicon
from cg_neo4j.subnets import prefitted
from cg_neo4j.subnets.lexicon import NO_LEXICON
from cg_neo4j.subnets.methods import Method

PARTS = {
    "starter": "taught the starter alone",
    "guide": "five folds of trec and web, with the starter",
    "lcquad": "five folds of lcquad",
    "both": "five folds of lcquad, with the starter",
    "across": "taught one set, tested on the others",
    "speed": "CPU time to parse, and to learn a user's examples",
}


def load(data, name):
    lines = (data / "subnets" / f"{name}.jsonl").read_text(encoding="utf-8").split("\n")
    rows = [json.loads(line) for line in lines if line]
    topics = [row["id"].removeprefix("trec-").partition(".")[0] for row in rows]
    numbers = map(int, topics) if name == "trec" else range(len(rows))
    return Dataset(name, [to_subnet(row) for row in rows]), [number % 5 for number in numbers]


def speed(method, starter, lexicon, queries):
    def timed(job, *arguments):
        began = time.process_time()
        return job(*arguments), time.process_time() - began

    learner = prefitted.standing_for(method, starter, lexicon)
    learner = learner or method.learner().fit(starter, lexicon)
    parsing = median(timed(learner.parse, subnet.text)[1] for subnet in queries)
    one, all_ = (timed(learner.adapted, own, starter)[1] for own in (queries[:1], queries))
    print(
        f"speed {method}: median query {1000 * parsing:.1f} ms, "
        f"learning 1 example {one:.1f} s and {len(queries)} examples {all_:.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help="; ".join(f"{k}: {v}" for k, v in PARTS.items()))
    parser.add_argument("--method", action="append", type=Method.named)
    parser.add_argument("--kb", action="store_true", help="Take a lexicon from DATA/dbpedia.")
    parser.add_argument("--predictions", type=Path, help="A folder for every run's subnets.")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")

    loaded = {name: load(options.data, name) for name in ("trec", "web", "lcquad")}
    trec, web, lcquad = sets = [dataset for dataset, _ in loaded.values()]
    folds = {name: numbers for name, (_, numbers) in loaded.items()}
    starter = examples.starter().subnets
    lexicon = subnet_lexicon.read([options.data / "dbpedia"]) if options.kb else NO_LEXICON
    for method in options.method or Method:
        started, bare = Experiment(method, starter, lexicon), Experiment(method, (), lexicon)
        for part in options.parts or PARTS:
            if part == "speed":
                speed(method, starter, lexicon, trec.subnets)
                continue
            if part == "across":
                print(tables([], bare.across(sets))[0].markdown(), flush=True)
                continue
            if part == "starter":
                results = started.held_out(Dataset("starter", []), sets)
            elif part == "guide":
                results = started.by_folds([trec, web], [folds["trec"], folds["web"]])
            else:
                results = (started if part == "both" else bare).by_folds(
                    [lcquad], [folds["lcquad"]]
                )
            for result in results:
                report(part, result, folds[result.tested.name], options.predictions)


def losses(result):
    """The points of the consistency index that each kind of error costs."""
    lost = Counter()
    for gold, predicted in zip(result.tested.subnets, result.predicted, strict=True):
        found = {None, *(node.span for node in predicted.nodes)}
        rooted = any(parent is None for _, parent in positions(gold) & positions(predicted))
        for span, parent in positions(gold) - positions(predicted):
            kind = "segments" if {span, parent} - found else "attachments" if rooted else "root"
            lost[kind] += 100 / len(gold.nodes) / len(result.predicted)
    return {kind: round(points, 2) for kind, points in sorted(lost.items())}


def report(part, result, folds, folder):
    indexes = map(consistency, result.tested.subnets, result.predicted)
    untouched = mean(index for index, fold in zip(indexes, folds, strict=True) if fold > 1)
    more = {"ci_folds_2_to_4": round(100 * untouched, 2), "lost_to": losses(result)}
    print(part, json.dumps(result.record() | more), flush=True)
    if folder:
        lines = [f"{records.dumps(of_subnet(subnet))}\n" for subnet in result.predicted]
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{part}-{result.method}-{result.tested.name}.jsonl"
        path.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
