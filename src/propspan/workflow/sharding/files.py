"""The jobs that deal articles out to shards, and that put the results back in order."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from itertools import chain, cycle, zip_longest
from pathlib import Path
from typing import TextIO

from propspan.core.errors import UserError
from propspan.core.terminal import printable
from propspan.detector.inputs.articles import ArticleReader
from propspan.detector.inputs.finding import find_inputs
from propspan.detector.inputs.records import Columns, JsonNumber
from propspan.detector.inputs.sources import Complain, InputFile
from propspan.detector.results import Article
from propspan.workflow.sharding.settings import Splitting

DETECTIONS = "detections.jsonl"
UNREADABLE = "unreadable.txt"


def sources_of(settings: Splitting, complain: Complain) -> list[InputFile]:
    """Give the files of a collection."""
    names = [str(path) for path in settings.inputs]
    return find_inputs(names, None, complain, settings.text_column)[0]


def split(output: Path, settings: Splitting) -> None:
    """Deal the articles out in turn, which balances the shards in one pass."""
    with ExitStack() as stack:
        faults, *shards = (
            stack.enter_context((output / name).open("w", encoding="utf-8"))
            for name in [UNREADABLE, *(f"{number}.jsonl" for number in range(settings.shards))]
        )

        def complain(fault: str) -> None:
            report_fault(fault, faults)

        columns = Columns(settings.text_column, settings.id_column, settings.sheet)
        reader = ArticleReader(
            complain, settings.input_format, settings.encoding, columns, settings.keep_markup
        )
        for article, shard in zip(reader.read(sources_of(settings, complain)), cycle(shards)):
            print(json.dumps([asdict(article), isinstance(article.id, JsonNumber)]), file=shard)
        if not shards[0].tell():
            raise UserError("no article could be read")


def read_shard(path: Path) -> Iterator[Article]:
    """Give the articles exactly as `split` read them."""
    with path.open("rb") as lines:
        for values, id_is_number in map(json.loads, lines):
            id = JsonNumber(values["id"]) if id_is_number else values["id"]
            yield Article(**values | {"id": id})


def report_fault(fault: str, faults: TextIO) -> None:
    """Name an input that is left out, in the job's log and in its file of faults."""
    for stream in (faults, sys.stderr):
        print(printable(fault), file=stream)


def join(output: Path, articles: Path, shards: list[Path]) -> None:
    """Take a line from each shard in turn, and gather the faults of all the jobs."""
    faults = ((folder / UNREADABLE).read_bytes() for folder in (articles, *shards))
    (output / UNREADABLE).write_bytes(b"".join(faults))
    with ExitStack() as stack, (output / DETECTIONS).open("wb") as joined:
        files = [stack.enter_context((shard / DETECTIONS).open("rb")) for shard in shards]
        lines = chain.from_iterable(zip_longest(*files, fillvalue=b""))
        joined.writelines(line for line in lines if line.strip())
