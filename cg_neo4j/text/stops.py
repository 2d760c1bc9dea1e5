"""Where sentences end in running text. sentencex finds most stops, and is corrected here."""

import re
from collections.abc import Iterator

from cg_neo4j.text.cleaning import NOTE_MARK
from cg_neo4j.text.vocabulary import FUNCTION_WORDS, is_common, is_listed, is_word, opens_sentence

# sentencex never splits inside quotation marks or brackets, where news has whole paragraphs, nor
# after what looks like a list mark. It is shown spaces in their place, and in that of line ends.
_HIDDEN = re.compile(r"""[^\S ]|["“”«»‘`()\[\]•*\ufeff\ud800-\udfff]|(?<!\w)['’-]|['’](?!\w)""")
# It takes these for abbreviations even before a capital, and misses the next few.
_WHOLE_WORDS = re.compile(r"\b(?:Al|arc|art|fed|ill|[Mm]ay|me|miss|[Nn]o|ore|ok)(?=\. +[A-Z])")
_ABBREVIATIONS = re.compile(
    r"\b(?:(?:approx|cent|est|excl|incl|resp)\.(?= +[a-z\d$£€])|Ms\.(?= +\w))"
)
_CLOSERS = re.compile(r"""(?:["”»'’)\]*]| ?(?:''|”)(?!\w)){0,4}(?=\s)""")
_CONTINUATION = re.compile(r"""["”»'’)\]]\s+[a-z]""")
_CHUNK = 20_000

# A stop with note marks after it, or with the next sentence hard against it.
_CROWDED = re.compile(
    rf"""[.!?](?P<closers>["”»'’)]{{0,3}})(?:
        (?P<marks>(?:[ ]?(?-x:{NOTE_MARK})(?::[ \u200a]?\d+(?:–\d+)?)?|[⁰¹²³⁴-⁹†‡][⁰¹²³⁴-⁹,˒⁻]*)+)
        | (?P<number>\(\d{{1,3}}\)|\d{{1,3}}(?:[,–-]\d{{1,3}}){{0,9}})(?=\s+["“‘(]?[A-Z]|\s*\Z)
        | (?=["“‘]?(?P<next>[A-Z][^\W\d_]*)(?:['’-]\w+)?[,.!?]?(?:\s|\Z))
    )""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"""(?<!\S)["“‘'(]*[$£€]?(\w+(?:[-'’]\w+|[,.]\d+)*)[%)”".]*\Z""")
_FILE_TYPE = re.compile("CSV|COM|DOCX?|EXE|GIF|HTML?|JPE?G|JS|JSON|NET|ORG|PDF|PNG|TXT|XLSX?|XML")
_NUMBERED = re.compile("(?i:art|ch|chap|eq|ex|fig|max|min|no|nos|p|para|pp|ref|rev|sec|ver|vol)")

_LETTER = re.compile(r"(?<![\w.])(?P<before>\w+)[ -]+\d*(?P<letter>[A-Z])\.(?= +(?P<after>\w+\.?))")
_LABELS = re.compile(
    "annex|appendix|block|building|category|class|clause|exhibit|figure|gate|grade|group|hall"
    "|hepatitis|level|line|model|option|part|phase|plan|platform|room|schedule|section|series|site"
    "|stage|table|team|terminal|tower|type|unit|vitamin|war|ward|wing|zone|an?",
    re.IGNORECASE,
)
_USUAL_LETTERS = "ABCDEFIXYZ"
# Common words that may stand before a person's initial: given names, ranks and callings.
_PERSONAL = re.compile(
    r"bill|bob|chuck|dawn|dean|faith|frank|gene|grace|grant|guy|hope|jack|joy|mark|max|pat|ray"
    r"|rich|rose|sue|admiral|aunt|author|bishop|captain|chair|chief|colonel|dame|general|judge"
    r"|justice|lady|lord|major|miss|secretary|sir|uncle|agent|attorney|chancellor|detective|doctor"
    r"|(?:command|commission|engine|found|manag|minist|offic|own|produc|report|research|speak)e?er"
    r"|(?:ambassad|council?l|direct|edit|govern|inspect|may|past|profess|senat)or|father|sister"
    r"|lieutenant|president|representative|reverend|sergeant|writer|\w{3,}(?:ian|ist|man)",
    re.IGNORECASE,
)


def stops(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where each sentence of a block ends, and where the next may start, past any note marks.

    The last one ends with the block unless marks follow it. A long block is read in chunks.
    """
    from sentencex import get_sentence_boundaries

    while start < end:
        limit = min(start + _CHUNK, end)
        chunk = text[start:limit]
        crowded = {match.start() + 1: match for match in _crowded(chunk)}
        shown, places = _shown(chunk, crowded)
        found = [each for each in get_sentence_boundaries("en", shown) if each["text"].strip()]
        resumed = start
        for each in found:
            at = places[each["start_index"] + len(each["text"].rstrip()) - 1] + 1
            if match := crowded.get(at):
                stop, following = start + match.end("closers"), start + match.end()
            elif each is not found[-1] and (closers := _CLOSERS.match(text, start + at, end)):
                stop = following = closers.end()
            else:
                continue
            if start + at > resumed and not _CONTINUATION.match(text, following - 1, end):
                resumed = following
                yield stop, following
        start = resumed if start < resumed and limit < end else limit


def _crowded(chunk: str) -> Iterator[re.Match[str]]:
    """Those matches that are no part of a number, an address or a dotted name."""
    for match in _CROWDED.finditer(chunk):
        if match["marks"]:
            yield match
        elif last := _LAST_WORD.search(chunk, max(0, match.start() - 40), match.start()):
            word, following = last[1], match["next"]
            if following:
                if _is_glued(word, match[0], following):
                    yield match
            elif match["closers"] or (
                word[-3:].isalpha() and len(word) > 2 and not _NUMBERED.fullmatch(word)
            ):
                yield match


def _is_glued(word: str, stop: str, following: str) -> bool:
    """Whether "close?Locals" is two sentences, as "report.PDF" and "System.Text" are not."""
    if _FILE_TYPE.fullmatch(following.upper()) or (len(word) < 2 and not word.isdigit()):
        return False
    if stop != "." or opens_sentence(following):
        return True
    if word[0].isupper():
        is_code = is_common(word) and is_common(following) and not following.endswith("s")
        return following[1:].islower() and not is_code
    return len(following) > 1 and (not word.isalpha() or is_word(word) or is_word(following))


def _shown(chunk: str, crowded: dict[int, re.Match[str]]) -> tuple[str, list[int] | range]:
    """The chunk as sentencex should see it, and the place in the chunk of each character."""
    shown = _HIDDEN.sub(" ", chunk)
    places: list[int] | range = range(len(chunk))
    if crowded:
        pieces, places, done = [], [], 0
        for at, match in crowded.items():
            piece = shown[done:at]
            # An abbreviation or a bracket may end a sentence too, as a note mark then shows.
            is_marked = (
                match["marks"] and chunk[match.end() : match.end() + 3].lstrip()[:1].isupper()
            )
            if is_marked or chunk[at - 2 : at] in (").", ".."):
                piece = piece[:-5] + "z" * len(piece[-5:-1]) + piece[-1]
            pieces.append(piece + " ")
            places += range(done, at + 1)
            done = match.end()
        shown = "".join(pieces) + shown[done:]
        places += range(done, len(chunk))
    for misread in (_WHOLE_WORDS, _ABBREVIATIONS):
        shown = misread.sub(lambda match: "z" * len(match[0]), shown)
    if re.search(r"[ \d-][A-Z]\. ", shown):
        shown = _LETTER.sub(_letter_shown, shown)
    return shown, places


def _letter_shown(match: re.Match[str]) -> str:
    """Show a letter that ends its sentence as a word, and an initial as no stop at all."""
    earlier = match.string[max(0, match.start() - 5) : match.start()].rstrip()
    is_first = not earlier or earlier[-1] in ".!?"
    ends = _ends_in_letter(match["before"], match["letter"], match["after"], is_first)
    ends |= not match[0].endswith(f" {match['letter']}.") and match["after"][0].isupper()
    return "z" * (len(match[0]) - 1) + "." if ends else match[0][:-1] + " "


def _ends_in_letter(before: str, letter: str, after: str, is_first: bool) -> bool:
    """Whether the letter is a label, as in "Reactor D.", and not an initial, as in "John D."."""
    word = after.rstrip(".")
    if not word[0].isupper() or (len(word) == 1 and word != after):
        return False
    if opens_sentence(word) or _LABELS.fullmatch(before):
        return True
    # Many surnames are common words too, but few of those are plurals.
    is_plural = word.endswith("s") and not word.endswith("ss") and is_common(word)
    is_usual = letter in _USUAL_LETTERS
    if before.isdigit() or before.lower() in FUNCTION_WORDS:
        return is_plural and is_usual
    if before.islower():
        return is_common(word)
    if not is_common(before) or _PERSONAL.fullmatch(before):
        return is_plural and (is_listed(before.lower()) or letter in "IVX")
    return is_plural or (not is_first and (is_usual or is_common(word)))
