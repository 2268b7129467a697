from xml.etree import ElementTree

import pytest

from propspan.reporting.analysis.figures import label_of, new_figure, save_figure


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize(
    ("label", "drawn"),
    [
        ("Name_Calling,Labeling", "Name-calling or labelling"),
        ("$x$ <b> & -->", "$x$ <b> & -->"),
        ("bell\a\uffff", "bell\ufffd\ufffd"),
    ],
)
def test_a_label_stays_text_in_a_well_formed_figure(tmp_path, label, drawn):
    figure = new_figure(2, 1)
    figure.suptitle(label_of(label))
    save_figure(figure, tmp_path / "figure.svg")
    texts = ElementTree.parse(tmp_path / "figure.svg").findall(".//{*}text")
    assert [text.text for text in texts] == [drawn]
