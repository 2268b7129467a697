"""What a request asks the detector to read, and how it becomes articles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel, Field, field_validator
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.utils import secure_filename

from propspan.detector.arguments import as_article
from propspan.detector.inputs.articles import ArticleReader
from propspan.detector.inputs.choices import check_encoding, check_input_format
from propspan.detector.inputs.records import Columns
from propspan.detector.inputs.sources import Complain, InputFile
from propspan.detector.outputs.recognition import holds_results
from propspan.detector.results import Article, ArticleError

# A small file can unpack to a great deal, and a browser has to hold all the results.
MOST_ARTICLES = 20_000
MOST_CHARACTERS_IN_ALL = 20_000_000
TOO_MUCH = (
    f"One request may hold {MOST_ARTICLES:,} articles and {MOST_CHARACTERS_IN_ALL:,} characters. "
    "Send fewer at a time, or use `propspan detect`, which has no such limit."
)
PASTED_ID = "text"


class Submission(BaseModel, frozen=True, extra="forbid"):
    """The fields of a request. The options are those of `propspan detect`."""

    text: str | None = None
    articles: list[Any] = []
    model: str | None = None
    threshold: float | None = Field(None, ge=0, le=1)
    language: str | None = None
    text_column: str = "text"
    id_column: str | None = None
    encoding: str = "UTF-8"
    input_format: str | None = None

    _encoding = field_validator("encoding")(check_encoding)
    _input_format = field_validator("input_format")(check_input_format)


def read_submission(
    submission: Submission, uploads: Sequence[FileStorage]
) -> tuple[list[Article], list[str]]:
    """All the articles of a request, and a message for each file or row that is left out."""
    articles: list[Article] = []
    faults: list[str] = []
    characters = 0

    def check_size() -> None:
        if len(articles) + len(faults) > MOST_ARTICLES or characters > MOST_CHARACTERS_IN_ALL:
            raise RequestEntityTooLarge(TOO_MUCH)

    def complain(fault: str) -> None:
        faults.append(fault)
        check_size()

    with TemporaryDirectory(prefix="propspan-") as folder:
        for article in _articles(submission, uploads, Path(folder), complain):
            articles.append(article)
            characters += len(article.text) + len(str(article.fields))
            check_size()
    return articles, faults


@dataclass(frozen=True, slots=True)
class _UploadedFile(InputFile):
    """A temporary copy, which ids and messages call by the name that its sender gave it."""

    given_name: str = ""

    @property
    def name(self) -> str:
        return self.given_name


def _articles(
    submission: Submission, uploads: Sequence[FileStorage], folder: Path, complain: Complain
) -> Iterator[Article]:
    columns = Columns(submission.text_column, submission.id_column)
    if submission.text is not None:
        yield Article(PASTED_ID, submission.text)
    for position, item in enumerate(submission.articles):
        try:
            yield as_article(position, item, columns)
        except ArticleError as fault:
            complain(str(fault))
    reader = ArticleReader(complain, submission.input_format, submission.encoding, columns)
    for number, upload in enumerate(uploads):
        name = upload.filename or "file"
        # The end of the name is kept for its suffixes, and can lead to no other folder.
        path = folder / secure_filename(f"{number}-upload{name[-20:]}")
        upload.save(path)
        if holds_results(path):
            complain(f"{name}: holds results of propspan, and no articles")
        else:
            yield from reader.read([_UploadedFile(path, given_name=name)])
