import re

from support import PROJECT

from propspan.core.techniques import NLP4IF, SEMEVAL
from propspan.detector.outputs.glossary import GLOSSARY, Entry
from propspan.detector.outputs.page.theme import COLOURS

ROW = re.compile(r"^\| (.+) \| (.+) \| .*\*\*.+\*\*.* \| `(.+)` \|$", re.MULTILINE)


def test_every_technique_has_a_definition_and_a_colour():
    assert GLOSSARY.keys() == COLOURS.keys() == {*SEMEVAL, *NLP4IF}


def test_the_manual_has_the_glossary_s_words_and_an_example_of_each():
    _, *sections = (PROJECT / "docs/techniques.md").read_text("utf-8").split("\n## ")
    released, others = (
        {label: Entry(name, definition) for name, definition, label in ROW.findall(section)}
        for section in sections
    )
    assert released.keys() == set(SEMEVAL)
    assert released | others == GLOSSARY
