"""Run one request at a time through the detector, and tell its sender how that goes."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Lock
from typing import TYPE_CHECKING, Any

from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import (
    HTTPException,
    InternalServerError,
    ServiceUnavailable,
    UnprocessableEntity,
)

from propspan.core.errors import UserError
from propspan.detector.outputs.records import to_record
from propspan.detector.results import Article
from propspan.detector.server.submission import Submission, read_submission

if TYPE_CHECKING:
    from propspan.detector.api import Detector

# Far fewer than the detector would take at once, so that progress shows and a stop is soon heard.
CHARACTERS_A_STEP = 10_000
SECONDS_A_WAIT = 0.2
RETRY_SECONDS = 5
BUSY = "propspan is at work on another request. Try again when that has ended."
BROKEN = "propspan failed on this request. The terminal in which it runs shows why."

Event = dict[str, Any]
"""A result, or an object whose one key is `articles`, `progress` or `fault`."""


@dataclass(frozen=True, slots=True)
class DetectionJob:
    """One request, and the queue by which its thread hears from the worker."""

    submission: Submission
    model: str
    uploads: Sequence[FileStorage]
    is_abandoned: Callable[[], bool]
    outbox: SimpleQueue[Event | HTTPException | None] = field(default_factory=SimpleQueue)

    def events(self) -> Iterator[Event]:
        """The events as they happen. If the job fails, this raises the answer to give."""
        while (message := self.outbox.get()) is not None:
            if isinstance(message, HTTPException):
                raise message
            yield message


class DetectionWorker:
    """Holds the models, each loaded on its first use."""

    def __init__(self, loaders: Mapping[str, Callable[[], Detector]]) -> None:
        self.loaders = loaders
        """By the name under which each model is offered. The first is the default."""
        self._detectors: dict[str, Detector] = {}
        self._inbox: SimpleQueue[DetectionJob] = SimpleQueue()
        self._busy = Lock()
        self._stopped = False

    def submit(self, job: DetectionJob) -> None:
        """Start the job, or refuse it: waiting behind another could take hours, with no sign."""
        if not self._busy.acquire(blocking=False):
            raise ServiceUnavailable(BUSY, retry_after=RETRY_SECONDS)
        self._inbox.put(job)

    def run(self) -> None:
        """Do jobs until `stop`. On the main thread, Ctrl-C ends even a model that is at work."""
        while not self._stopped:
            # A wait without end would be deaf to Ctrl-C on Windows.
            with suppress(Empty):
                self._do(self._inbox.get(timeout=SECONDS_A_WAIT))

    def stop(self) -> None:
        """Make `run` return after the present job."""
        self._stopped = True

    def _do(self, job: DetectionJob) -> None:
        failure: HTTPException | None = None
        try:
            self._detect(job)
        except HTTPException as refusal:
            failure = refusal
        except UserError as error:
            failure = UnprocessableEntity(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A request failed")
            failure = InternalServerError(BROKEN)
        # In this order, a sender that has its answer can send again at once.
        self._busy.release()
        job.outbox.put(failure)

    def _detect(self, job: DetectionJob) -> None:
        tell, options = job.outbox.put, job.submission
        articles, faults = read_submission(options, job.uploads)
        tell({"articles": len(articles)})
        for fault in faults:
            tell({"fault": fault})
        if not articles:
            raise UserError("No article could be read.")
        if job.model not in self._detectors:
            self._detectors[job.model] = self.loaders[job.model]()
        tell({"progress": 0})
        results = 0
        for step, progress in _steps(articles):
            if job.is_abandoned():
                raise UserError("The work was stopped, because the connection was closed.")
            for detection in self._detectors[job.model].detect_all(
                step,
                options.threshold,
                language=options.language,
                on_fault=lambda fault: tell({"fault": fault}),
            ):
                tell(to_record(detection))
                results += 1
            tell({"progress": progress})
        if not results:
            raise UserError("The model could read none of the articles.")


def _steps(articles: Sequence[Article]) -> Iterator[tuple[list[Article], float]]:
    """A few articles at a time, with the share of the work that is done after them."""
    # An empty article counts for one, so that only the last step reaches the whole.
    whole = sum(len(article.text) + 1 for article in articles)
    step: list[Article] = []
    done = reported = 0
    for article in articles:
        step.append(article)
        done += len(article.text) + 1
        if done - reported >= CHARACTERS_A_STEP or done == whole:
            yield step, done / whole
            step, reported = [], done
