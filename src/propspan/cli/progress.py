"""Keep count of a run, and show it on standard error."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from propspan.core.errors import UserError
from propspan.core.terminal import report
from propspan.detector.results import Detection

NOTHING_READ = "no article could be read"


def with_bar[Item](articles: Iterable[Item], *, hidden: bool = False) -> Iterable[Item]:
    """Pass the articles on, with a progress bar if standard error is a terminal."""
    from tqdm import tqdm

    return tqdm(articles, unit=" articles", leave=False, disable=hidden or None)


@dataclass
class Progress:
    """How many articles and spans have been written, and how many inputs were left out."""

    articles: int = 0
    spans: int = 0
    faults: int = 0

    def follow(
        self, detections: Iterable[Detection], out: BinaryIO, *, hidden: bool
    ) -> Iterator[Detection]:
        """Count the detections as they pass, and flush `out` after each.

        If faults leave none at all, the run fails, so that an earlier file of results stays.
        """
        for detection in with_bar(detections, hidden=hidden):
            self.articles += 1
            self.spans += len(detection.spans)
            yield detection
            out.flush()
        if self.faults and not self.articles:
            raise UserError(NOTHING_READ)

    def complain(self, fault: str) -> None:
        """Report an input that is left out, without garbling the bar."""
        from tqdm import tqdm

        self.faults += 1
        with tqdm.external_write_mode(nolock=True):
            report(fault)
