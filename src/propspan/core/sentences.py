"""Split users' text into sentences, whatever its layout: a sentence a line, or wrapped paragraphs.

The text is read as words, and each gap between two words is judged once, so time is linear. A word
is cut where a sentence may end without a space, as in Chinese or in "on Monday.The vote".
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple
from unicodedata import category, east_asian_width

import regex

# White space, and what is as invisible: control characters, zero-width marks, a byte order mark.
BLANK = r"\s\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
WORD = re.compile(f"[^{BLANK}]+")
LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028]")
BULLET = re.compile(r"[*•◦▪]|#+|\d{1,2}[.)]")
DOTTED = re.compile(r"[^\W\d]|(?:[^\W\d]{1,2}\.)+[^\W\d]")
"""An initial, or letters such as U.S and p.m, without the last stop."""

SURE_STOPS = "。！？｡؟۔।॥։።။។"
"""Those of other scripts, which no abbreviation has."""
STOPS = tuple(".!?…" + SURE_STOPS)
OPENERS = "\"'“‘„‚«‹([*_¿¡"
CLOSERS = "\"'”’»›)]*_」』）"
FOOTNOTE = r"\[(?:\d{1,3}|[a-z]|note \d{1,3}|citation needed)\]"
TAIL = rf"(?:{FOOTNOTE}|[{re.escape(CLOSERS)}“‘«¹²³⁰⁴-⁹ \xa0\u202f])"
"""What may follow a sentence's stop and still belong to it. “ and « close in German."""
LAST_TAILS = regex.compile(rf"(?r){TAIL}{{0,30}}+")
WORD_WITH_TAIL = re.compile(
    rf"(?:{FOOTNOTE}|[^{BLANK}])++(?:[ \xa0\u202f](?:[»›]|(?:{FOOTNOTE})++)(?![^{BLANK}]))*+"
)
INNER_STOP = regex.compile(
    # In Japanese, と ties a quotation to the verb that reports it.
    rf"[。！？｡]++[{re.escape(CLOSERS)}]{{0,3}}+(?![\p{{M}}，、 ]|(?<=[」』])[とっ])"
    rf"|(?<=[\p{{Ll}}\d)”’]{{2}})[.!?][”’)]?(?:{FOOTNOTE}){{0,9}}"
    r"""(?=["“]?(?:\p{Lu}\p{Ll}++|[AI])(?![\w(/@]|\.\w))"""
)
ADDRESS = re.compile(r"[/@\\=]|www\.")
ORDINAL = regex.compile(
    r"(?r)(?<!\bI\s)\b(?:[Aa]m|[Dd]e[mnrs]|[Dd]as|[Ii]m|[Vv]om|[Zz]u[mr])\s\d{1,3}\."
)
"""German, as in "am 30. September". "I am 30." is English."""


def word_set(text: str) -> frozenset[str]:
    """A list of words that is written as one string."""
    return frozenset(text.split())


TITLES = word_set(
    "Adm Amb Brig Capt Cdr Cmdr Col Cpl Det Dr Fr Gen Gov Hon Lt Maj Messrs Mr Mrs Ms Msgr Mt Pres "
    "Prof Pvt Rep Reps Rev Sen Sens Sgt Supt cf e.g i.e v viz vs"
)
ABBREVIATIONS = word_set(
    "Jan Feb Apr Aug Sep Sept Oct Nov Dec Ala Ariz Calif Colo Conn Fla Ga Ky Md Mich Minn Pa Tenn "
    "Va Wis Ave Blvd Bros Co Corp Dept Ft Inc Jr Ltd Rd Sr St al approx etc ft "
    "Mme Nr bzw ca Св им ул"
)
BEFORE_NUMBERS = word_set("art ch eq fig mar no nos pp sec vol")
STARTERS = word_set(
    "A After All Also Although An And As At Because But For He Her Here His How However I If In It "
    "Its Many Meanwhile My Now On Our She So Some That The Their Then There These They This Those "
    "We What When While Why Yet You"
)
"""Capitalised only at the start of a sentence, so they tell when an abbreviation also ends one."""
UNFINISHED = word_set("a an and as at but by for from in is of on or that the to was with")

WRAPPED_SHARE = 0.2
"""In wrapped text, at least this share of line breaks is plainly in the middle of a sentence."""
FULL_LINE_SHARE = 0.85
SHORTEST_FULL_LINE = 20


class Word(NamedTuple):
    """What lies between two places where a sentence could end."""

    start: int
    end: int
    text: str


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The half-open range of each sentence, without the blanks around it."""
    width = _wrap_width(text)
    sentences = []
    words = _words(text)
    if not (last := next(words, None)):
        return []
    start = line_start = last.start
    for word in words:
        gap = text[last.end : word.start]
        breaks = 0 if gap == " " else len(LINE_BREAK.findall(gap)) + 2 * gap.count("\u2029")
        stops = _stop_between(last.text, word.text) and not ORDINAL.match(text, 0, last.end)
        if last.start == start and not breaks and BULLET.fullmatch(last.text):
            ends = False
        elif breaks == 1:
            # A wrapped line ends only because the next word would not fit on it.
            reach = min(word.end, word.start + 2) if _is_wide(word.text[0]) else word.end
            wrapped = width is not None and reach - line_start >= width
            ends = stops or not (wrapped or _runs_on(last.text, word.text))
        else:
            ends = stops or breaks > 1
        if ends:
            sentences.append((start, last.end))
            start = word.start
        if breaks:
            line_start = word.start
        last = word
    return [*sentences, (start, last.end)]


def _words(text: str) -> Iterator[Word]:
    for match in WORD_WITH_TAIL.finditer(text):
        word, (start, end) = match[0], match.span()
        if not word.isalpha() and not (word.isascii() and ADDRESS.search(word)):
            for stop in INNER_STOP.finditer(word):
                if (cut := match.start() + stop.end()) < end:
                    yield Word(start, cut, text[start:cut])
                    start = cut
        yield Word(start, end, text[start:end])


def _is_wide(character: str) -> bool:
    """Whether it is Chinese or Japanese, where a line may break anywhere."""
    return east_asian_width(character) == "W"


def _wrap_width(text: str) -> int | None:
    """The usual length of a full line, or None if the text is not hard-wrapped."""
    lines = [line.strip() for line in LINE_BREAK.split(text)]
    pairs = [pair for pair in pairwise(lines) if all(pair)]
    full = [
        len(line)
        for line, following in pairs
        if _runs_on(line.rsplit(maxsplit=1)[-1], following.split(maxsplit=1)[0])
    ]
    # Without capitals, the only sign is that lines of nearly the greatest length lack a stop.
    least = max(FULL_LINE_SHARE * max(map(len, lines)), SHORTEST_FULL_LINE)
    full += [
        len(line)
        for line, following in pairs
        if len(line) >= least and category(following[0]) == "Lo" and not _bare(line).endswith(STOPS)
    ]
    return median_low(full) if full and len(full) >= WRAPPED_SHARE * len(pairs) else None


def _bare(word: str) -> str:
    """The word without its closing marks and footnotes."""
    tails = None if word[-1].isalpha() else LAST_TAILS.match(word)
    return word[: tails.start()] if tails else word


def _runs_on(word: str, following: str) -> bool:
    """Whether a line that ends with this word plainly stops in the middle of a sentence."""
    if _bare(word).endswith(STOPS):
        return word[:-1] in TITLES
    if BULLET.fullmatch(following):
        return False
    return word in UNFINISHED or word.endswith(",") or following.lstrip(OPENERS)[:1].islower()


def _stop_between(word: str, following: str) -> bool:
    """Whether the word's own punctuation ends a sentence."""
    bare = _bare(word)
    if not bare.endswith(STOPS):
        return False
    if bare[-1] in SURE_STOPS:
        return True
    opening = following.removeprefix("»").lstrip(OPENERS)
    if opening[:1] in tuple(CLOSERS + ".,;:!?") or following in tuple(CLOSERS):
        return False
    if bare == "." or bare.endswith(("..", "…")):
        return opening in STARTERS
    if bare != word or not bare.endswith("."):
        # As in: "Why?" he asked.
        return not opening[:1].islower()
    stem = re.split("[-–—/]", bare[:-1])[-1].lstrip(OPENERS)
    if stem in TITLES or (stem.lower() in BEFORE_NUMBERS and opening[:1].isdigit()):
        return False
    if stem in ABBREVIATIONS or DOTTED.fullmatch(stem):
        return opening.rstrip(",") in STARTERS
    return True
