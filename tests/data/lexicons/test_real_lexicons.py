import numpy as np
import pytest

from propspan.data.features.lexical import score
from propspan.data.lexicons.build import build_lexicon
from propspan.data.lexicons.lexicon import Lexicon
from propspan.data.sources.catalog import CATALOG
from propspan.data.sources.download import download

POLITENESS = ["politeness-positive", "politeness-negative"]


@pytest.mark.parametrize(
    "format, names, width, column, high, low",
    [
        ("inquirer", ["inquirer"], 182, "Hostile", "killed", "smiled"),
        ("concreteness", ["concreteness"], 1, "rating", "apples", "beliefs"),
        ("subjectivity", ["subjectivity"], 1, "strength", "despises", "killed"),
        ("sentiwordnet", ["sentiwordnet"], 3, "negative", "tragedies", "tables"),
        ("depechemood_2014", ["depechemood-2014"], 8, "afraid", "terrorists", "weddings"),
        ("vad", ["vad"], 3, "valence", "smiled", "killed"),
        ("connotation", ["connotation"], 3, "negative", "killed", "smiled"),
        ("politeness", POLITENESS, 2, "negative", "naïve", "zippy"),
        ("imageability", ["imageability-seeds"], 2, "concrete", "obese", "extents"),
    ],
)
def test_a_real_lexicon_has_its_rows_and_ranks_two_words(
    mirror, tmp_path, format, names, width, column, high, low
):
    for name in names:
        (tmp_path / name).mkdir()
        download(tmp_path / name, CATALOG[name])
    folders, rows = [tmp_path / name for name in names], [CATALOG[name].rows for name in names]
    build_lexicon(tmp_path, format, folders, rows)

    lexicon = Lexicon.load(tmp_path)
    assert len(lexicon.columns) == width
    assert np.isfinite(lexicon.values).all()
    assert {high, low} <= set(lexicon.words)
    higher, lower = score([high, low], lexicon)[:, lexicon.columns.index(f"{format}.{column}")]
    assert higher > lower


def test_real_rows_of_predicted_imageability(mirror, tmp_path):
    excerpt = mirror / "imageability-test.predictions"
    if not excerpt.exists():
        pytest.skip(f"the mirror lacks {excerpt.name}")
    (tmp_path / excerpt.name).symlink_to(excerpt)
    build_lexicon(tmp_path, "imageability", [tmp_path], [50])
    assert score(["reciprocal"], Lexicon.load(tmp_path)).tolist() == [[0.75, 0.25]]
