"""The job that finds, before the first training, what would stop a later one."""

import pkgutil
import shutil
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import validate_call

from propspan.core.errors import UserError
from propspan.core.faults import refuse
from propspan.training.needs import EncoderShape
from propspan.workflow.estimates import Workload, disk_needed

Call = tuple[str, dict[str, Any]]


def check(output: Path, workloads: list[Workload], preconditions: Sequence[Call] = ()) -> None:
    """Fetch each encoder, and report every fault at once."""
    if not workloads:
        return
    from propspan.workflow.encoders import load_encoder_shape  # It imports torch.

    faults = []
    shapes: dict[str, EncoderShape] = {}
    for encoder in dict.fromkeys(workload.encoder for workload in workloads):
        try:
            shapes[encoder] = load_encoder_shape(encoder)
        except UserError as error:
            users = sorted({w.experiment or w.step for w in workloads if w.encoder == encoder})
            faults.append(f"{error}\n  It is needed by {', '.join(users)}.")
    known = [workload for workload in workloads if workload.encoder in shapes]
    for name, workload in {each.experiment: each for each in known if each.experiment}.items():
        schema = import_module(f"propspan.systems.{workload.system}").Settings
        unfit = schema.model_validate(workload.settings).faults_with(shapes[workload.encoder])
        faults += [f"experiments.{name} does not fit {workload.encoder}: {why}" for why in unfit]
    if len(known) == len(workloads):  # A missing encoder would be reported again.
        faults += dict.fromkeys(_unmet(preconditions))
    needed, free = disk_needed(known, shapes), shutil.disk_usage(output).free
    if needed > free:
        faults.append(
            f"The runs need about {needed / 1e9:.1f} GB of disk, and {free / 1e9:.1f} GB are free. "
            "Make room, or run the study in parts with `only`."
        )
    refuse(faults)


def _unmet(preconditions: Sequence[Call]) -> Iterator[str]:
    for function, arguments in preconditions:
        try:
            validate_call(pkgutil.resolve_name(function))(**arguments)
        except UserError as error:
            yield str(error)
