from pathlib import Path
from types import SimpleNamespace

import pytest
from support.phrases import SENTENCE, PhraseDetector

import propspan
from propspan.cli.main import main


@pytest.fixture
def loads(monkeypatch):
    """The arguments of each `Detector.load`, which gives the stand-in."""
    calls = []

    def load(*arguments):
        calls.append(arguments)
        return PhraseDetector()

    # Through the dictionary, because looking the attribute up would import torch.
    monkeypatch.setitem(vars(propspan), "Detector", SimpleNamespace(load=load))
    return calls


@pytest.fixture
def command(loads, tmp_path, monkeypatch, capsys):
    """Run a command line beside a folder of two articles, for its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/article1.txt").write_text(f"{SENTENCE}\n\nCalm.\n")
    Path("in/article2.txt").write_text("All is calm.\n")

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run
