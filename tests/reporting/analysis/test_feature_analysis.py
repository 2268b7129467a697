import numpy as np
import pandas as pd

from propspan.core.document import Document, Span
from propspan.data.corpora.corpus import Corpus
from propspan.data.features.store import write_features
from propspan.reporting.analysis.features import analyse_features


def test_a_feature_that_marks_a_technique_beats_one_that_only_follows_length(tmp_path):
    random = np.random.default_rng(0)
    words = random.integers(1, 30, 600)
    marked = random.random(600) < words / 40
    lines = ["word " * count for count in words]
    documents = [
        Document.from_lines(str(number), line, [Span(0, 4, "A")] * bool(is_marked))
        for number, (line, is_marked) in enumerate(zip(lines, marked, strict=True))
    ]
    Corpus(train=documents, validation=[], evaluation=[], evaluation_name="dev").save(tmp_path)
    files = []
    for name, values in {"telling": 4.0 * marked, "wordy": words}.items():
        files.append(tmp_path / name / "features.safetensors")
        files[-1].parent.mkdir()
        write_features(files[-1], documents, (values + random.normal(size=600))[:, None], [name])

    analyse_features(tmp_path, tmp_path, files)
    [row] = pd.read_csv(tmp_path / "table.csv").to_dict("records")
    assert row["telling"] > 0.95
    assert 0.7 < row["length"] < 0.85
    assert abs(row["wordy"] - row["length"]) <= 0.01
    assert row["Strongest features"].startswith("telling +0.8")
    assert (tmp_path / "figure.svg").stat().st_size > 1000
