"""The one form that every lexicon takes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save

Scores = Mapping[str, Sequence[float]]
Pooling = Literal["sum", "mean"]


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A table of scores, with a row for each word."""

    words: Sequence[str]
    """Every form that matches, inflected ones too, in lower case."""
    columns: Sequence[str]
    values: NDArray[np.float32]
    """A row for each word."""
    pooling: Pooling
    """How the rows of a sentence's matching words become one."""

    @classmethod
    def of(cls, scores: Scores, columns: Sequence[str], pooling: Pooling = "sum") -> Self:
        """Make a lexicon from each word's scores."""
        return cls(list(scores), columns, np.array(list(scores.values()), np.float32), pooling)

    def save(self, folder: Path) -> None:
        """Write the lexicon into a folder."""
        words = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        # One key, because safetensors orders several at random and the bytes would vary.
        header = json.dumps({"columns": self.columns, "pooling": self.pooling})
        content = save({"words": words, "values": self.values}, metadata={"header": header})
        (folder / "lexicon.safetensors").write_bytes(content)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read the lexicon in a folder."""
        with safe_open(folder / "lexicon.safetensors", "numpy") as file:
            return cls(
                words=file.get_tensor("words").tobytes().decode().split("\n"),
                values=file.get_tensor("values"),
                **json.loads(file.metadata()["header"]),
            )
