import json

import pandas as pd
from support.project import Project

from propspan import Detector
from propspan.training.record import Record

FURTHER = {
    "extends": "detector-multilingual",
    "start_from": "detector-multilingual",
    "corpora": ["unlp-uk"],
    "tuning": {"other_languages": []},
}


def test_a_multilingual_detector_is_lifted_scored_abroad_and_trained_further(encoders, tmp_path):
    project = Project.create(
        tmp_path / "project",
        only=["multilingual-abroad", "mark-everything", "further"],
        encoders={"xlm-roberta-large": encoders["roberta"]},
        experiments={
            "detector-multilingual": {"epochs": [1], "teachers": []},
            "multilingual-abroad": {"corpora": ["arpro"]},
            "mark-everything": {"corpora": ["arpro"]},
            "further": FURTHER,
        },
    )
    shown = project.snakemake("all", "--quiet", "rules")
    assert "Finished scoring: 3 jobs" in shown
    assert "Frozen layers" not in shown
    assert "Select jobs" not in shown

    models = project.root / "models/sample"
    detector = Detector.load(models / "detector-multilingual/ptc/seed-1")
    assert detector.detect("Die Stadt sperrt die alte Brücke im Mai.").language == "de"
    assert {"zh", "pl"} < detector.model.manifest.lifts.keys()
    further = Record.load(models / "further/unlp-uk/seed-1")
    assert {id[:2] for id in further.trained_on if "inherited" not in id} == {"uk"}
    assert len(further.trained_on) > 14

    results = project.root / "results/sample"
    # Two of the four paragraphs have a span, of 14 of 44 and of 13 of 39 characters.
    precision = (14 / 44 + 13 / 39) / 4
    baseline = json.loads((results / "metrics.json").read_bytes())["mark-everything"]
    assert baseline["arpro.si.f1"] == round(2 * precision / (precision + 1), 4)
    tasks = pd.read_csv(results / "scores.csv").query("experiment == 'mark-everything'")["task"]
    assert set(tasks) == {"si"}
    assert "arpro dev" in (results / "tables/detector-languages.md").read_text()
