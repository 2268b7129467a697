"""Split users' text into sentences, whatever its layout: a sentence a line, or wrapped paragraphs.

The text is read as words, and each gap between two words is judged once, so time is linear.
"""

import re
from itertools import pairwise
from statistics import median_low

# White space, and what is as invisible: control characters, zero-width marks, a byte order mark.
BLANK = r"\s\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
WORD = re.compile(f"[^{BLANK}]+")
LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028]")
BULLET = re.compile(r"[*•◦▪]|#+|\d{1,2}[.)]")
DOTTED = re.compile(r"[^\W\d]|(?:[^\W\d]{1,2}\.)+[^\W\d]")
"""An initial, or letters such as U.S and p.m, without the last stop."""

STOPS = (".", "!", "?", "…")
OPENERS = "\"'“‘«([*_"
CLOSERS = "\"'”’»)]*_"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = _words(
    "Adm Amb Brig Capt Cdr Cmdr Col Cpl Det Dr Fr Gen Gov Hon Lt Maj Messrs Mr Mrs Ms Msgr Mt Pres "
    "Prof Pvt Rep Reps Rev Sen Sens Sgt Supt cf e.g i.e v viz vs"
)
ABBREVIATIONS = _words(
    "Jan Feb Apr Aug Sep Sept Oct Nov Dec Ala Ariz Calif Colo Conn Fla Ga Ky Md Mich Minn Pa Tenn "
    "Va Wis Ave Blvd Bros Co Corp Dept Ft Inc Jr Ltd Rd Sr St al approx etc ft"
)
BEFORE_NUMBERS = _words("art ch eq fig mar no nos pp sec vol")
STARTERS = _words(
    "A After All Also Although An And As At Because But For He Her Here His How However I If In It "
    "Its Many Meanwhile My Now On Our She So Some That The Their Then There These They This Those "
    "We What When While Why Yet You"
)
"""Capitalised only at the start of a sentence, so they tell when an abbreviation also ends one."""
UNFINISHED = _words("a an and as at but by for from in is of on or that the to was with")

WRAPPED_SHARE = 0.2
"""In wrapped text, at least this share of line breaks is plainly in the middle of a sentence."""


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The half-open range of each sentence, without the blanks around it."""
    width = _wrap_width(text)
    sentences = []
    words = WORD.finditer(text)
    if not (last := next(words, None)):
        return []
    start = line_start = last.start()
    for word in words:
        gap = text[last.end() : word.start()]
        breaks = 0 if gap == " " else len(LINE_BREAK.findall(gap)) + 2 * gap.count("\u2029")
        if last.start() == start and not breaks and BULLET.fullmatch(last[0]):
            ends = False
        elif breaks == 1:
            # A wrapped line ends only because the next word would not fit on it.
            wrapped = width is not None and word.end() - line_start >= width
            ends = _stop_between(last[0], word[0]) or not (wrapped or _runs_on(last[0], word[0]))
        else:
            ends = breaks > 1 or _stop_between(last[0], word[0])
        if ends:
            sentences.append((start, last.end()))
            start = word.start()
        if breaks:
            line_start = word.start()
        last = word
    return [*sentences, (start, last.end())]


def _wrap_width(text: str) -> int | None:
    """The usual length of a full line, or None if the text is not hard-wrapped."""
    lines = (line.strip() for line in LINE_BREAK.split(text))
    pairs = [pair for pair in pairwise(lines) if all(pair)]
    full = [
        len(line)
        for line, following in pairs
        if _runs_on(line.rsplit(maxsplit=1)[-1], following.split(maxsplit=1)[0])
    ]
    return median_low(full) if full and len(full) >= WRAPPED_SHARE * len(pairs) else None


def _runs_on(word: str, following: str) -> bool:
    """Whether a line that ends with this word plainly stops in the middle of a sentence."""
    if word.rstrip(CLOSERS).endswith(STOPS):
        return word[:-1] in TITLES
    if BULLET.fullmatch(following):
        return False
    return word in UNFINISHED or word.endswith(",") or following.lstrip(OPENERS)[:1].islower()


def _stop_between(word: str, following: str) -> bool:
    """Whether the word's own punctuation ends a sentence."""
    bare = word.rstrip(CLOSERS)
    if not bare.endswith(STOPS):
        return False
    opening = following.lstrip(OPENERS)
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
