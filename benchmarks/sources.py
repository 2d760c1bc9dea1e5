"""How well words that are broken over lines are mended, and how seldom English is skipped.

python benchmarks/sources.py DATA [hyphens] [language]
"""

import gzip
import random
import re
from collections.abc import Sequence
from pathlib import Path

from scoring import chosen

from cg_neo4j.formats.files import read_text
from cg_neo4j.text.cleaning import cleaned
from cg_neo4j.text.language import english
from cg_neo4j.text.sentences import split

_COMPOUND = re.compile(r"(?<![\w-])([A-Za-z]+)-([A-Za-z]+)(?![\w-])")
#: A word of which the second part starts a syllable, between two consonants.
_SYLLABLES = re.compile(
    r"(?<![\w-])([a-z]+[aeiou][b-dfglmnprs])([b-dfgmnpstv][aeiou][a-z]+)\b(?!-)"
)
WORDS_AN_ARTICLE = 20


def mended(text: str, words: Sequence[re.Match[str]]) -> list[bool]:
    """Whether each word comes back as it was, when it alone is broken at the end of a line."""
    broken = (f"{text[: w.start()]}{w[1]}-\n{w[2]}{text[w.end() :]}" for w in words)
    return [cleaned(each).split() == text.split() for each in broken]


def hyphens(data: Path) -> None:
    joined, kept, draw = [], [], random.Random(0)
    for file in sorted((data / "prose" / "news").iterdir())[1::2]:
        text = cleaned(read_text(file))
        words = list(_SYLLABLES.finditer(text))
        joined += mended(text, draw.sample(words, min(len(words), WORDS_AN_ARTICLE)))
        kept += mended(text, list(_COMPOUND.finditer(text)))
    print(f"{sum(joined):,} of {len(joined):,} words are joined again")
    print(f"{sum(kept):,} of {len(kept):,} compounds keep their hyphen")


def language(data: Path) -> None:
    paragraphs = []
    for file in sorted((data / "treebanks").glob("*-dev.conllu.gz")):
        for part in re.split("# newpar|# newdoc", gzip.decompress(file.read_bytes()).decode()):
            if text := " ".join(re.findall("^# text = (.*)", part, re.MULTILINE)):
                paragraphs.append(text)
    skipped = [text for text in paragraphs if english(text, split(text))[1]]
    print(f"{len(skipped)} of {len(paragraphs):,} paragraphs are skipped", *skipped, sep="\n  ")


if __name__ == "__main__":
    options, figures = chosen(__doc__, {"hyphens": hyphens, "language": language})
    for figure in figures:
        figure(options.data)
