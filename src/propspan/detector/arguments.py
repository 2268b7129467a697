"""Turn what a Python program has (strings, records, a Series, a DataFrame) into articles.

pandas is never imported here: whoever passes one of its objects has imported it already.
"""

import sys
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from typing import Any

from propspan.core.errors import UserError
from propspan.detector.inputs.records import Columns, JsonNumber, find_name, json_value, lacks
from propspan.detector.results import MOST_CHARACTERS, Article, ArticleError

Articles = Iterable[Article | str | Mapping[str, Any]]


def labelled_items(articles: Articles, columns: Columns) -> Iterator[tuple[object, object]]:
    """Each item with its label in a pandas index, or else with its position."""
    if isinstance(articles, str | bytes | Mapping | Article):
        raise UserError(
            f"`detect_all` takes many articles, and got one {type(articles).__name__}. "
            "Put it in a list, or call `detect`."
        )
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(articles, pandas.Series):
        return zip(articles.index, articles, strict=True)
    if pandas and isinstance(articles, pandas.DataFrame):
        names = list(map(str, articles.columns))
        if len(set(names)) < len(names):
            raise UserError("Two columns of the DataFrame have the same name. Rename one.")
        _columns_among(names, columns, "The DataFrame")
        rows = articles.itertuples(name=None)
        return ((label, dict(zip(names, cells, strict=True))) for label, *cells in rows)
    return enumerate(articles)


def as_article(label: object, item: object, columns: Columns) -> Article:
    """One item as an article. Without an id of its own, it takes its label."""
    if isinstance(item, Article):
        check_text(item.text, item.id)
        return item
    if not isinstance(item, Mapping):
        return Article(_id(label), check_text(item, f"Article {label}"))
    cells = {str(name): value for name, value in item.items()}
    text_column, id_column = _columns_among(list(cells), columns, f"Article {label}")
    text = check_text(cells.pop(text_column), f"Article {label}")
    id = _plain(cells.pop(id_column)) if id_column in cells else None
    fields = {name: _plain(value) for name, value in cells.items()}
    return Article(_id(label if id is None else id), text, fields)


def check_text(text: object, name: str = "") -> str:
    """The text, if it is one and is within the limit."""
    if not isinstance(text, str):
        cause = "a missing value" if _is_missing(text) else f"a value of type {type(text).__name__}"
        raise ArticleError(f"{name or 'The article'} has {cause} in place of a text")
    if len(text) > MOST_CHARACTERS:
        raise ArticleError(
            f"{name or 'The text'} is longer than the limit of {MOST_CHARACTERS:,} characters"
        )
    return text


def _columns_among(names: list[str], columns: Columns, owner: str) -> tuple[str, str | None]:
    text, id = find_name(columns.text, names), find_name(columns.id or "id", names)
    if text is None:
        raise ArticleError(f"{owner} has {lacks(columns.text, 'text_column=', names)}")
    if id is None and columns.id:
        raise ArticleError(f"{owner} has {lacks(columns.id, 'id_column=', names)}")
    return text, id


def _id(label: object) -> str:
    """A whole number stays one in dicts and DataFrames, so that they join with the user's own."""
    whole = isinstance(label, Integral) and not isinstance(label, bool)
    return JsonNumber(label) if whole else str(label)


def _is_missing(value: object) -> bool:
    if pandas := sys.modules.get("pandas"):
        return pandas.isna(value) is True
    return value is None or (isinstance(value, float) and value != value)


def _plain(value: Any) -> Any:
    """A cell as JSON can hold it, also if it is one of pandas' or NumPy's own values."""
    if _is_missing(value):
        return None
    return json_value(value.tolist() if hasattr(value, "tolist") else value)
