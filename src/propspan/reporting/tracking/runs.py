"""All that a report shows, in MLflow. It can be built again from results/ at any time."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from mlflow import MlflowClient

from propspan.detector.outputs.display import counted
from propspan.reporting.report import REPORT
from propspan.reporting.studies import Studies
from propspan.reporting.tables import save_tables
from propspan.reporting.tracking.contents import RunContent, systems_of
from propspan.reporting.tracking.mirror import mirror


def track(folders: Sequence[Path]) -> None:
    """Show these results folders in one experiment, which is named after the first."""
    studies = Studies(folders)
    systems, main = systems_of(studies), studies.all[0]
    name = f"propspan-{main.name}"
    with TemporaryDirectory() as scratch:
        artifacts = Path(scratch)
        (artifacts / "tables").mkdir()
        save_tables(artifacts / "tables", studies)
        if (main.folder / REPORT).is_file():
            shutil.copy(main.folder / REPORT, artifacts)
        # As the latest run, it heads the list.
        time = max((system.finished for system in systems), default=0)
        tags = {"study": main.name, "level": "report"}
        report = RunContent("report", "report", time, time, tags, artifacts=artifacts)
        mirror(MlflowClient(), name, [*systems, report])
    runs = counted(sum(len(system.children) for system in systems), "run")
    listed = ", ".join(study.name for study in studies.all)
    print(f"MLflow has the {runs} of {listed} in {name}. Look at them with `mlflow ui`.")
