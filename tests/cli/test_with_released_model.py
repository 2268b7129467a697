"""`propspan detect` with `fast`. It downloads its encoder, so these are real-data tests."""

import csv
import io
import json
from pathlib import Path

import pytest

from propspan import Detector
from propspan.cli.commands import detect

ENGLISH = {
    "tariff": "The tariff will raise prices in America.",
    "safety": "Muslims have a right to live in safety.",
    "rant": "It rained on Monday.\nThese corrupt traitors are destroying our great nation.",
}
FOREIGN = {
    "German": "Diese korrupten Verräter zerstören unsere große Nation. Die einfallenden Horden "
    "werden unsere Kinder abschlachten, wenn wir nicht sofort handeln.",
    "Russian": "Эти продажные предатели уничтожают нашу великую страну. Орды захватчиков вырежут "
    "наших детей, если мы не начнём действовать сейчас.",
}


@pytest.fixture(scope="module")
def fast(mirror):
    return Detector.load("fast")


@pytest.fixture
def command(fast, command, monkeypatch):
    monkeypatch.setattr(detect, "load_detector", lambda _: fast)
    for name, text in (ENGLISH | FOREIGN).items():
        Path(name).write_text(text, encoding="utf-8")
    return command


def test_passing_the_default_threshold_changes_nothing(command, fast):
    line = f"detect {' '.join(ENGLISH)} --format jsonl"
    assert command(line) == command(f"{line} --threshold {fast.model.threshold}")


@pytest.mark.parametrize("name", ENGLISH)
def test_every_format_gives_one_verdict(command, name):
    def output(options):
        return command(f"detect {name} --format {options}")[1]

    sentences = json.loads(output("jsonl"))["sentences"]
    flagged = sum(sentence["propaganda"] for sentence in sentences)
    assert flagged == (name == "rant")
    [row] = csv.DictReader(io.StringIO(output("csv --rows articles")))
    assert int(row["flagged_sentences"]) == output("slc").count("\tpropaganda") == flagged
    assert ("](1)" in output("terminal")) == bool(output("si")) == bool(flagged)


@pytest.mark.parametrize("language", FOREIGN)
def test_another_language_is_never_called_clean(command, language):
    status, out, err = command(f"detect {language} tariff --format jsonl")
    assert (status, json.loads(out)["id"]) == (1, "tariff") and f"is in {language}" in err
    assert command(f"detect {language} --language en")[0] == 0
