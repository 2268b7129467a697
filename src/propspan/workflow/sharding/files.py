"""The jobs that deal articles out to shards, and that put the results back in order."""

import json
import shutil
import sys
from contextlib import ExitStack
from itertools import chain, cycle, zip_longest
from pathlib import Path

from propspan.core.errors import UserError
from propspan.core.terminal import printable
from propspan.detector.inputs.articles import ArticleReader
from propspan.detector.inputs.finding import find_inputs
from propspan.detector.inputs.records import Columns
from propspan.detector.inputs.sources import Complain, InputFile
from propspan.detector.outputs.data import json_id
from propspan.workflow.sharding.settings import Splitting

DETECTIONS = "detections.jsonl"
UNREADABLE = "unreadable.txt"


def sources_of(settings: Splitting, complain: Complain) -> list[InputFile]:
    return find_inputs([str(path) for path in settings.inputs], None, complain)[0]


def split(output: Path, settings: Splitting) -> None:
    """Articles are dealt out in turn, which balances the shards in one pass."""
    with ExitStack() as stack:
        faults, *shards = (
            stack.enter_context((output / name).open("w", encoding="utf-8"))
            for name in [UNREADABLE, *(f"{number}.jsonl" for number in range(settings.shards))]
        )

        def complain(fault: str) -> None:
            for stream in (faults, sys.stderr):
                print(printable(fault), file=stream)

        columns = Columns(settings.text_column, settings.id_column)
        reader = ArticleReader(complain, settings.input_format, settings.encoding, columns)
        for article, shard in zip(reader.read(sources_of(settings, complain)), cycle(shards)):
            print(
                f'{{"id": {json_id(article.id)}, "text": {json.dumps(article.text)}}}', file=shard
            )
        if not shards[0].tell():
            raise UserError("no article could be read")


def join(output: Path, articles: Path, shards: list[Path]) -> None:
    shutil.copyfile(articles / UNREADABLE, output / UNREADABLE)
    with ExitStack() as stack, (output / DETECTIONS).open("wb") as joined:
        files = [stack.enter_context((shard / DETECTIONS).open("rb")) for shard in shards]
        joined.writelines(chain.from_iterable(zip_longest(*files, fillvalue=b"")))
