"""A job: a function of the package, and the arguments that name what it reads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from propspan.core.code import module_digests
from propspan.core.digests import digest_of, path_digest
from propspan.workflow.recipe import Recipe


@dataclass(frozen=True)
class Load:
    """The work that a job gives an encoder, for the checks and estimates before it runs."""

    encoder: str
    corpus: Job
    """The corpus or news that it reads."""
    experiment: str | None = None
    """The experiment that it trains, or None if it only predicts."""


@dataclass(frozen=True, eq=False)
class Job:
    """One call of a function, which writes one folder."""

    function: str
    """As "module:name". It takes a folder to write in, and then the arguments."""
    arguments: dict[str, Any]
    """A `Job` or `JobFile` among them, at any depth, stands for its path and is waited for."""
    defines: Any = None
    """The settings and sources that decide its result, without paths of the study."""
    after: Sequence[Job] = ()
    """Jobs to wait for that are not among the arguments."""
    watches: Sequence[str] = ()
    """Files and folders that it reads and that git may change."""
    exports: Mapping[str, str] = field(default_factory=dict)
    """Its files or folders that belong in git, and where each is copied when it has finished."""
    describes: Sequence[Job] = ()
    """For an analysis, the jobs that it is about. It is shown only while they stay as they are."""
    preconditions: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    """Functions, with their arguments, that raise before any training what would stop this job."""
    gpu: bool = False
    load: Load | None = None
    keeps_weights: bool = True
    pinned: bool = False
    """Whether a checksum fixes its result, so that a change to its code cannot matter."""
    optional: bool = False
    """Whether scores are the same with and without it."""
    step: str = ""
    folder: str = ""
    """This and `step` are filled in by the step that makes the job."""

    def file(self, name: str) -> JobFile:
        """Refer to one of the files that it writes."""
        return JobFile(self, name)

    @cached_property
    def needs(self) -> list[Job]:
        """The jobs that must finish first."""
        return list(dict.fromkeys([*_jobs_in(self.arguments), *self.after]))

    @cached_property
    def definition(self) -> str:
        """A digest of the settings and sources behind the job, whatever the study and the code.

        Settings at their defaults are left out, so that a new setting outdates no result.
        """
        earlier = sorted({job.definition for job in self.needs if not job.optional})
        return digest_of([_plain(self.defines, with_defaults=False), earlier])

    @property
    def subject(self) -> str | None:
        """A digest of the definitions of the jobs that it describes, if it describes any."""
        return digest_of([job.definition for job in self.describes]) if self.describes else None

    @cached_property
    def recipe(self) -> Recipe:
        """The job as plain data, for the process that runs it."""
        return Recipe(
            folder=self.folder,
            function=self.function,
            arguments=_plain(self.arguments),
            definition=self.definition,
            code={} if self.pinned else module_digests(self.function.partition(":")[0]),
            needs=sorted(job.folder for job in self.needs),
            watches=list(self.watches),
            exports=dict(self.exports),
            encoders=[self.load.encoder] if self.load else [],
            subject=self.subject,
            keeps_weights=self.keeps_weights,
        )

    @cached_property
    def is_finished(self) -> bool:
        """Whether it and every job before it stood as the study wants them, when first asked."""
        return (
            all(job.is_finished for job in self.needs)
            and self.recipe.cause_to_run() is None
            and all(map(self._is_exported, self.exports))
        )

    def _is_exported(self, name: str) -> bool:
        target = Path(self.exports[name])
        return target.exists() and path_digest(target) == path_digest(Path(self.folder, name))


@dataclass(frozen=True)
class JobFile:
    """One file in a job's folder."""

    job: Job
    name: str


def with_earlier(jobs: Sequence[Job]) -> list[Job]:
    """Give the jobs and all that they need, each after those that it needs."""
    ordered: dict[Job, None] = {}

    def visit(job: Job) -> None:
        if job not in ordered:
            for need in job.needs:
                visit(need)
            ordered[job] = None

    for job in jobs:
        visit(job)
    return list(ordered)


def _jobs_in(value: Any) -> Iterator[Job]:
    match value:
        case Job():
            yield value
        case JobFile():
            yield value.job
        case dict():
            yield from _jobs_in(list(value.values()))
        case list():
            for item in value:
                yield from _jobs_in(item)


def _plain(value: Any, with_defaults: bool = True) -> Any:
    """Turn a value into what JSON holds."""
    match value:
        case Job():
            return value.folder
        case JobFile():
            return f"{value.job.folder}/{value.name}"
        case BaseModel():
            return value.model_dump(mode="json", exclude_defaults=not with_defaults)
        case dict():
            return {key: _plain(item, with_defaults) for key, item in value.items()}
        case list():
            return [_plain(item, with_defaults) for item in value]
    return to_jsonable_python(value)
