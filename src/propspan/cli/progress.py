"""Keep count of a run, and show it on standard error."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TextIO, TypeVar

from propspan.core.terminal import report
from propspan.detector.results import Detection

Item = TypeVar("Item")


def with_bar(articles: Iterable[Item], *, hidden: bool = False) -> Iterable[Item]:
    """The bar shows only on a terminal."""
    from tqdm import tqdm

    return tqdm(articles, unit=" articles", leave=False, disable=hidden or None)


@dataclass
class Progress:
    articles: int = 0
    spans: int = 0
    faults: int = 0

    def follow(self, detections: Iterable[Detection], out: TextIO) -> Iterator[Detection]:
        # Results on the screen are their own sign of progress, and a bar would garble them.
        for detection in with_bar(detections, hidden=out.isatty()):
            self.articles += 1
            self.spans += len(detection.spans)
            yield detection
            out.flush()

    def complain(self, fault: str) -> None:
        from tqdm import tqdm

        self.faults += 1
        with tqdm.external_write_mode(nolock=True):
            report(fault)
