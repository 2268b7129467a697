"""Every job of a study, and the stages that a user can name."""

from collections.abc import Iterator
from functools import cached_property

from propspan.core.receipt import Receipt
from propspan.workflow.config import Config
from propspan.workflow.job import Job, with_earlier
from propspan.workflow.recipe import Cause
from propspan.workflow.step import STEPS, Step, Study
from propspan.workflow.steps import checks, detection, releases, results


class Plan:
    """The jobs that a config asks for.

    Releases and collections are planned only when they are named, so that a fault in one, such as
    a detector that has yet to be trained, cannot stop the study.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self.study = Study(config)
        self.analyses = results.analysis_jobs(self.study)
        self.jobs = with_earlier([results.track(self.study), *self.analyses])
        """Each comes after those that it needs."""

    def of(self, *steps: Step[...]) -> list[Job]:
        """Give the study's jobs of these steps."""
        names = {step.name for step in steps}
        return [job for job in self.jobs if job.step in names]

    def releases(self) -> list[Job]:
        """Give the jobs that pack the detectors of `releases`."""
        return [releases.pack(self.study, release=name) for name in self.config.releases]

    def detections(self) -> list[Job]:
        """Give the last job of each of `collections`."""
        return [detection.join_shards(self.study, collection=c) for c in self.config.collections]

    @property
    def preflight(self) -> Job:
        """The checks that unfinished trainings wait for."""
        return checks.preflight(self.study)

    @cached_property
    def costly(self) -> list[Job]:
        """The jobs that train or run a model."""
        return [job for job in self.jobs if STEPS[job.step].costly]

    def code_changes(self) -> Iterator[tuple[Job, list[str]]]:
        """Give each finished job on the way to a model that only its code outdates, and why."""
        for job in with_earlier(self.costly):
            if not job.is_finished and job.recipe.cause_to_run() is Cause.CODE:
                yield job, job.recipe.changed_modules(Receipt.of(job.folder))
