"""The job that runs a detector over one shard."""

from pathlib import Path

from tqdm import tqdm

from propspan.core.errors import UserError
from propspan.detector.api import Detector
from propspan.detector.inputs.articles import ArticleReader
from propspan.detector.inputs.sources import InputFile
from propspan.detector.outputs.data import write_json_lines
from propspan.workflow.sharding.files import DETECTIONS
from propspan.workflow.sharding.settings import Detecting


def detect(output: Path, shard: Path, settings: Detecting) -> None:
    def refuse(fault: str) -> None:
        raise UserError(fault)  # A missing line would put every later article out of order.

    detector = Detector.load(settings.model, settings.encoder)
    articles = ArticleReader(refuse).read([InputFile(shard)])
    detections = detector.detect_all(articles, settings.threshold)
    with (output / DETECTIONS).open("w", encoding="utf-8", newline="") as out:
        write_json_lines(tqdm(detections, unit=" articles", mininterval=2), out)
