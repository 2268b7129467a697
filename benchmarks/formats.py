"""Reading and writing each format, on some news and on ten times as much, beside `fast`'s time."""

import html
import io
import json
import shutil
from collections.abc import Callable, Iterator
from email.message import EmailMessage
from functools import partial
from pathlib import Path

import docx
import pandas as pd
from fpdf import FPDF

from benchmarks.material import DATA, news
from benchmarks.measuring import seconds_of
from propspan import Detector
from propspan.core.allocator import keep_freed_memory
from propspan.detector.inputs.articles import ArticleReader
from propspan.detector.inputs.finding import find_inputs
from propspan.detector.language import language_of
from propspan.detector.outputs.formats import FORMATS, write

ARTICLES = 100
HEADINGS = ["Work", "Seconds for 10 articles", "For 100", "Share of `fast`'s time on the 100"]
FOLDER = DATA / "formats"


def rows() -> Iterator[list[str]]:
    keep_freed_memory()
    texts, detector, found = news()[:ARTICLES], Detector.load("fast"), []
    detecting = seconds_of(lambda: found.extend(detector.detect_all(texts, language="en")))

    def row(work: str, prepare: Callable[[int], Callable[[], object]]) -> list[str]:
        """The best of two leaves out the import of a format's library."""
        works = map(prepare, (ARTICLES // 10, ARTICLES))
        few, many = (min(seconds_of(work), seconds_of(work)) for work in works)
        return [work, f"{few:.3f}", f"{many:.3f}", f"{many / detecting:.1%}"]

    yield row("Telling the language", lambda n: lambda: list(map(language_of, texts[:n])))
    for suffix in [*DOCUMENTS, *TABLES]:
        yield row(f"Reading `.{suffix}`", lambda n, suffix=suffix: reading(suffix, texts[:n]))
    for name in FORMATS:
        yield row(f"Writing `{name}`", lambda n, name=name: partial(writing, name, found[:n]))


def reading(suffix: str, texts: list[str]) -> Callable[[], None]:
    """Write the texts as a file each or as one table, and give the work of reading them."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    if suffix in TABLES:
        TABLES[suffix](pd.DataFrame({"text": [t[:32_000] for t in texts]}), FOLDER / f"a.{suffix}")
    for number, text in enumerate(texts if suffix in DOCUMENTS else []):
        DOCUMENTS[suffix](list(filter(None, text.split("\n"))), FOLDER / f"{number}.{suffix}")

    def read() -> None:
        faults: list[str] = []
        sources, _ = find_inputs([str(FOLDER)], None, faults.append)
        if len(list(ArticleReader(faults.append).read(sources))) != len(texts):
            raise RuntimeError(f"Not every .{suffix} was read: {faults}")

    return read


def writing(format: str, detections: list) -> None:
    write(format, detections, (), io.BytesIO())


def page_of(lines: list[str]) -> str:
    """An article among as many links as a news site's menus have."""
    menu = "".join(f'<li><a href="/section/{n}">Section {n}</a></li>' for n in range(150))
    body = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    return f"<html><body><nav><ul>{menu}</ul></nav><article>{body}</article></body></html>"


def write_mhtml(lines: list[str], path: Path) -> None:
    message = EmailMessage()
    message.add_related(page_of(lines), subtype="html")
    path.write_bytes(message.as_bytes())


def write_pdf(lines: list[str], path: Path) -> None:
    document = FPDF()
    document.add_page()
    document.set_font("Helvetica")
    document.multi_cell(0, text="\n".join(lines).encode("latin-1", "replace").decode("latin-1"))
    document.output(path)


def write_docx(lines: list[str], path: Path) -> None:
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(path)


def write_subtitles(lines: list[str], path: Path) -> None:
    heading, point = ("WEBVTT\n\n", ".") if path.suffix == ".vtt" else ("", ",")
    times = [f"00:{n // 60:02}:{n % 60:02}{point}000" for n in range(len(lines) + 1)]
    cues = (f"{n + 1}\n{times[n]} --> {times[n + 1]}\n{line}\n\n" for n, line in enumerate(lines))
    path.write_text(heading + "".join(cues), "utf-8")


DOCUMENTS = {
    "md": lambda lines, path: path.write_text("\n\n".join(lines), "utf-8"),
    "html": lambda lines, path: path.write_text(page_of(lines), "utf-8"),
    "mhtml": write_mhtml,
    "pdf": write_pdf,
    "docx": write_docx,
    "srt": write_subtitles,
    "vtt": write_subtitles,
}
TABLES = {
    "csv": pd.DataFrame.to_csv,
    "json": lambda table, path: path.write_text(json.dumps(table.to_dict("records"))),
    "xlsx": pd.DataFrame.to_excel,
    "parquet": pd.DataFrame.to_parquet,
}
