"""A step is one kind of job. Snakemake gets a rule for each, of the same name."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Concatenate

from propspan.core.digests import path_digest
from propspan.workflow.config import Config
from propspan.workflow.job import Job


@dataclass
class Study:
    """A config, and the jobs that have been derived from it so far."""

    config: Config
    jobs: dict[str, Job] = field(default_factory=dict)

    @property
    def results(self) -> str:
        """The folder of what belongs in git."""
        return f"results/{self.config.study}"


@dataclass(frozen=True, eq=False)
class Step[**Wildcards]:
    """Calling a step with a study and its wildcards, by name, gives that job."""

    describe: Callable[Concatenate[Study, Wildcards], Job]
    folder: str
    """Where its jobs write. Each name in braces but `study` is a wildcard."""
    costly: bool
    """Whether its jobs train or run a model. They wait for the checks, and can be kept."""
    local: bool
    """Whether its jobs run beside Snakemake, also on a cluster."""
    priority: int

    @property
    def name(self) -> str:
        return self.describe.__name__

    @property
    def wildcards(self) -> list[str]:
        names = (name for _, name, _, _ in Formatter().parse(self.folder))
        return [name for name in names if name and name != "study"]

    def __call__(self, study: Study, /, *args: Wildcards.args, **kwargs: Wildcards.kwargs) -> Job:
        folder = self.folder.format(study=study.config.study, **kwargs)
        if folder not in study.jobs:
            job = self.describe(study, *args, **kwargs)
            study.jobs[folder] = replace(job, step=self.name, folder=folder)
        return study.jobs[folder]


STEPS: dict[str, Step[...]] = {}


def step[**Wildcards](
    folder: str, *, costly: bool = False, local: bool = False, priority: int = 0
) -> Callable[[Callable[Concatenate[Study, Wildcards], Job]], Step[Wildcards]]:
    """Declare a step from the folder that it writes and a function that describes its job."""

    def declare(describe: Callable[Concatenate[Study, Wildcards], Job]) -> Step[Wildcards]:
        STEPS[describe.__name__] = declared = Step(describe, folder, costly, local, priority)
        return declared

    return declare


@cache
def folder_content(name: str | Path | None) -> str | None:
    """Give the digest of a folder that no job makes, such as an encoder's, or None for a name."""
    return path_digest(Path(name)) if name and Path(name).is_dir() else None
