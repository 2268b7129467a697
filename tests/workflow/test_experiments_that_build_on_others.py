from support import SAMPLE
from support.project import Project

from propspan.core.techniques import SEMEVAL
from propspan.training.record import Record


def test_self_training_averaging_listings_and_submissions(encoders, tmp_path):
    short = {"epochs": [1], "max_length": 32}
    project = Project.create(
        tmp_path / "project",
        only=["markers-average"],
        encoders={"roberta-large": encoders["roberta"]},
        experiments={
            "silver-tagger": {
                "epochs": [1],
                "learning_rate": 1e-6,
            },  # untrained, it finds many spans
            "markers": short,
            "span-cls-self-trained": short,
            "markers-average": {"members": ["markers", "span-cls-self-trained"]},
        },
        listings={"vorakitphan-7": {"experiment": "markers-average"}},
        feature_analysis=[],
        exploration=[],
    )
    project.snakemake("scoring", "analysis")

    record = Record.load(project.root / "models/sample/span-cls-self-trained/ptc/seed-1")
    assert record.notes["silver_spans"] > 0
    assert any(article.startswith("news-") for article in record.trained_on)
    listing = project.root / "data/sample/listings/vorakitphan-7/listing.md"
    assert "## Taken for" in listing.read_text()

    scores = project.root / "data/sample/scores/markers-average/ptc/seed-1"
    submitted, template = (
        [line.split("\t") for line in path.read_text().splitlines()]
        for path in (
            scores / "submission-epoch-1.tc.tsv",
            SAMPLE / "ptc-test/test-task-tc-template.out",
        )
    )
    assert [[id, "?", *extent] for id, _, *extent in submitted] == template
    assert {row[1] for row in submitted} <= set(SEMEVAL)
