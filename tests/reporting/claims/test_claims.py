from pathlib import Path

import pytest
import yaml
from support import PROJECT
from support.results import record, write_results

from propspan.reporting.claims.averages import published_averages
from propspan.reporting.claims.claims import read_claims
from propspan.reporting.protocol import full_size_of
from propspan.reporting.studies import Studies
from propspan.reporting.templates import TableTemplate, read_templates

CONFIG = yaml.safe_load((PROJECT / "config.yaml").read_bytes())
CLAIMS = [claim for group in read_claims() for claim in group.claims]


def test_the_full_study_runs_all_that_the_claims_need_and_their_tables_show_it():
    for claim in CLAIMS:
        assert claim.metric_name
        assert claim.keys[0] in [row.key for row in read_templates()[claim.table].parsed_rows]
        for experiment, corpus, _ in claim.keys:
            assert corpus in CONFIG["experiments"][experiment]["corpora"]


def test_the_full_study_has_the_protocol_s_encoders_and_epochs():
    shown = {row.key[0] for table in read_templates().values() for row in table.parsed_rows}
    for name in shown - {"markers-average", "detector-fast", "detector-nlp4if"}:
        settings, size = CONFIG["experiments"][name], full_size_of(name)
        encoder = settings.get("encoder") or settings.get("frozen_encoder")
        encoder = encoder and Path(CONFIG["encoders"].get(encoder, encoder).partition("@")[0]).name
        assert (name, encoder) == (name, size.encoder)
        assert max(settings.get("epochs", [0])) >= (size.epochs or 0)


@pytest.mark.parametrize(
    ("of", "over", "metric", "published", "above"),
    [
        ("argumentative", None, "macro_f1", 0.84, None),
        ("lr-m", None, "macro_f1", 0.63, None),
        ("bert-lr-psm", "fine-tuned-bert", "f1", 0.14, 0.08),
        ("featured-bilstm", None, "macro_precision", 0.80, None),
        ("roberta-crf@5", None, "f1/Flag-Waving", 0.37, None),
        ("roberta-crf@5", None, "f1/Loaded_Language", 0.42, 0.33),
        ("sentence-span-all@15", None, "f1/Causal_Oversimplification", 0.29, 0.23),
        ("detector", "detector-fast", "f1", None, 0),
        ("detector-nlp4if", None, "f1", 0.65, 0.65),
    ],
)
def test_a_claim_takes_its_figures_from_the_table(of, over, metric, published, above):
    claim = next(c for c in CLAIMS if (c.of, c.over, c.metric) == (of, over, metric))
    assert (claim.published, claim.above) == (published, above)


def test_a_published_average_stands_beside_three_means_of_the_published_classes(tmp_path):
    spans = {name: [0, gold, 0, 0] for name, gold in {"x": 8, "y": 1, "z": 1, "none": 0}.items()}
    line = record("a", "ptc", 1) | {"task": "flc"}
    line["articles"] = dict.fromkeys(range(10), ([0, 10, 0, 0], spans))
    scores = [("a", "ptc", "flc", split, 1, 1, "f1", 0) for split in ("validation", "dev")]
    template = TableTemplate(
        title="",
        note="",
        labels=[],
        metrics={},
        published={"f1": "average"},
        task="flc",
        classes=["x"],
        rows=[["a", "ptc", [average, 0.6]] for average in (0.25, 0.45, None)],
    )
    table = published_averages(template, Studies([write_results(tmp_path, scores, [line])]))
    assert [row[2:] for row in table.as_text()[1:]] == [
        ["0.25", "0.480", "0.600", "0.200", "Mean of all"],
        ["0.45", "0.480", "0.600", "0.200", "Micro mean"],
    ]
