"""Each study's committed files are those that its records and its config give."""

import shutil
from pathlib import Path

import pytest
from support import PROJECT

from propspan.workflow.config_files import merge_config_files
from propspan.workflow.execute import execute
from propspan.workflow.plan import Plan
from propspan.workflow.steps.results import collect, tabulate, write_report
from propspan.workflow.validation import read_config

STUDIES = {path.parent.name for path in PROJECT.glob("results/*/scores.csv")} - {"sample"}


def files_of(results):
    paths = (path for path in results.rglob("[!.]*") if path.is_file())
    return {path.relative_to(results): path.read_bytes() for path in paths}


@pytest.mark.parametrize("study", sorted(STUDIES))
def test_writing_the_results_anew_changes_nothing(study, tmp_path, monkeypatch):
    shutil.copytree(PROJECT / "results", tmp_path / "results")
    shutil.copy(PROJECT / "config.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    values = merge_config_files([PROJECT / "studies" / f"{study}.yaml"], ["finished_only=true"])
    for job in Plan(read_config(values)).of(collect, tabulate, write_report):
        execute(job.recipe)
    committed, written = files_of(PROJECT / "results" / study), files_of(Path("results", study))
    assert [name for name in committed | written if committed.get(name) != written.get(name)] == []
