"""Features on disk: for each document, a matrix with a row for each sentence."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save

from propspan.core.document import Document

Matrix = NDArray[np.float32]


def write_features(
    path: Path, documents: Sequence[Document], matrix: Matrix, columns: Sequence[str]
) -> None:
    """Store a matrix that has a row for each sentence of the documents, in order."""
    counts = [len(document.sentences) for document in documents]
    if matrix.shape != (sum(counts), len(columns)):
        raise ValueError(f"{matrix.shape} is not {sum(counts)} sentences by {len(columns)} columns")
    parts = np.split(np.ascontiguousarray(matrix, np.float32), np.cumsum(counts)[:-1])
    by_id = {document.id: part for document, part in zip(documents, parts, strict=True)}
    path.write_bytes(save(by_id, metadata={"columns": json.dumps(list(columns))}))


def read_features(paths: Sequence[Path], documents: Sequence[Document]) -> Matrix:
    """Join the files' columns side by side, with a row for each sentence of the documents."""
    blocks = [np.empty((sum(len(document.sentences) for document in documents), 0), np.float32)]
    for path in paths:
        with safe_open(path, "numpy") as file:
            blocks.append(np.concatenate([file.get_tensor(document.id) for document in documents]))
    return np.hstack(blocks)


def read_columns(path: Path) -> list[str]:
    """Read the names of a feature file's columns."""
    with safe_open(path, "numpy") as file:
        return list(json.loads(file.metadata()["columns"]))
