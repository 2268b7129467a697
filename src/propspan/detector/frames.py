"""Results as pandas DataFrames, with the columns of the command line's tables."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from propspan.core.errors import UserError
from propspan.detector.outputs.tables import COLUMNS, TECHNIQUE_COUNT, article_row, span_rows
from propspan.detector.results import Detection

if TYPE_CHECKING:
    from pandas import DataFrame


def to_frame(
    detections: Iterable[Detection], rows: Literal["spans", "articles"] = "spans"
) -> DataFrame:
    """A table with a row for each span, or for each article, also one that has no span."""
    if rows not in COLUMNS:
        raise UserError(f"`rows` must be {' or '.join(map(repr, COLUMNS))}, and is {rows!r}")
    try:
        import pandas as pd
    except ImportError as error:
        raise UserError("A DataFrame needs pandas: pip install pandas") from error

    if rows == "spans":
        records = [row for detection in detections for row in span_rows(detection)]
    else:
        records = [article_row(detection) for detection in detections]
    if not records:
        return pd.DataFrame(columns=list(COLUMNS[rows])).astype(COLUMNS[rows])
    frame = pd.DataFrame(records)
    counts = [name for name in frame.columns if name.startswith(TECHNIQUE_COUNT)]
    return frame.fillna(dict.fromkeys(counts, 0)).astype(dict.fromkeys(counts, int))
