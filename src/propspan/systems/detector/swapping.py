"""Swap the groups that an English article names, so that no group's name alone predicts a span.

The labels stay: what is name calling of one party, faith or nation is name calling of any other.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from propspan.core.document import Document
from propspan.detector.edits import Edit, EditedText
from propspan.systems.detector.targets import Targets

# Each group as an adjective, one member, several, and the creed or the country
PARTIES = """Democratic Democrat Democrats
    Republican Republican Republicans
    conservative conservative conservatives
    liberal liberal liberals
    libertarian libertarian libertarians
    nationalist nationalist nationalists
    socialist socialist socialists"""
FAITHS = """atheist atheist atheists atheism
    Buddhist Buddhist Buddhists Buddhism
    Catholic Catholic Catholics Catholicism
    Christian Christian Christians Christianity
    Hindu Hindu Hindus Hinduism
    Jewish Jew Jews Judaism
    Mormon Mormon Mormons Mormonism
    Muslim Muslim Muslims Islam
    Sikh Sikh Sikhs Sikhism"""
NATIONS = """American American Americans America
    Brazilian Brazilian Brazilians Brazil
    Canadian Canadian Canadians Canada
    German German Germans Germany
    Indian Indian Indians India
    Iranian Iranian Iranians Iran
    Israeli Israeli Israelis Israel
    Italian Italian Italians Italy
    Mexican Mexican Mexicans Mexico
    Nigerian Nigerian Nigerians Nigeria
    Palestinian Palestinian Palestinians Palestine
    Russian Russian Russians Russia
    Swedish Swede Swedes Sweden
    Syrian Syrian Syrians Syria"""
KINDS = [[row.split() for row in kind.splitlines()] for kind in (PARTIES, FAITHS, NATIONS)]
WORD = re.compile(r"\b(?:(?P<article>[Aa])n? )?(?P<word>\w+)")


def swap_groups(document: Document, targets: Targets, random: Random) -> tuple[Document, Targets]:
    """Give the article with each group as another of its kind throughout, and targets to match.

    The result has sentences but no spans, which are in the targets.
    """
    edited = EditedText(document.text, _edits(document.text, _replacements(random)))
    extents = (edited.to_edited((s.start, s.end)) for s in document.sentences)
    sentences = tuple(
        replace(sentence, start=start, end=end)
        for sentence, (start, end) in zip(document.sentences, extents, strict=True)
    )
    return Document(document.id, edited.text, sentences=sentences), targets.after(edited)


def _replacements(random: Random) -> dict[str, str]:
    """A word that has two forms is taken in the first, and its plain case goes before capitals."""
    replacements: dict[str, str] = {}
    for groups in KINDS:
        for group, other in zip(groups, random.sample(groups, len(groups)), strict=True):
            for old, new in zip(group, other, strict=True):
                for case in (str, str.capitalize, str.upper):
                    replacements.setdefault(case(old), case(new))
    return replacements


def _edits(text: str, replacements: dict[str, str]) -> Iterator[Edit]:
    for match in WORD.finditer(text):
        if new := replacements.get(match["word"]):
            if article := match["article"]:
                ending = "n" if new[0].lower() in "aeiou" else ""
                yield Edit(match.start(), match.start("word") - 1, article + ending)
            yield Edit(*match.span("word"), new)
