import pytest
import yaml
from support import PROJECT

from propspan.reporting.results import Results
from propspan.reporting.tables import write_tables

STUDIES = [path.parent.name for path in PROJECT.glob("results/*/scores.csv")]


@pytest.mark.parametrize("study", sorted(set(STUDIES) - {"sample", "full"}))
def test_the_committed_tables_are_those_of_the_committed_scores(study, tmp_path):
    results = PROJECT / "results" / study
    config = yaml.safe_load((PROJECT / "studies" / f"{study}.yaml").read_text("utf-8"))
    assert Results(results).departures == config["departures"]
    write_tables(tmp_path, results)
    written, committed = (
        {path.name: path.read_text("utf-8") for path in folder.glob("[!.]*")}
        for folder in (tmp_path, results / "tables")
    )
    assert committed == written
