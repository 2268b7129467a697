"""The job that runs a detector over one shard."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from propspan.detector.api import Detector
from propspan.detector.outputs.json_lines import write_json_lines
from propspan.detector.results import Article
from propspan.workflow.sharding.files import DETECTIONS, UNREADABLE, read_shard, report_fault
from propspan.workflow.sharding.settings import Detecting


def detect(output: Path, shard: Path, settings: Detecting) -> None:
    """Write a line for each article: its result, or a blank one if the detector turns it away.

    The shards are joined line by line, so a missing line would put later articles out of order.
    """
    detector = Detector.load(settings.model, settings.encoder, precision=settings.precision)
    # The detector reads ahead of its results, so it is noted here which articles will have one.
    has_result: deque[bool] = deque()

    def articles() -> Iterator[Article]:
        for article in read_shard(shard):
            has_result.append(True)
            yield article

    def leave_out(fault: str) -> None:
        has_result[-1] = False
        report_fault(fault, faults)

    with (
        (output / DETECTIONS).open("w", encoding="utf-8", newline="") as out,
        (output / UNREADABLE).open("w", encoding="utf-8") as faults,
    ):
        detections = detector.detect_all(
            articles(), settings.threshold, language=settings.language, on_fault=leave_out
        )
        for detection in tqdm(detections, unit=" articles", mininterval=2):
            while not has_result.popleft():
                print(file=out)
            write_json_lines([detection], out)
