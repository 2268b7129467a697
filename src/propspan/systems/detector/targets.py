"""What the detector should say of an article, according to its annotators or to a teacher."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file
from torch import Tensor

from propspan.core.document import Document
from propspan.nn.alignment import Tokens
from propspan.nn.weights import save_tensors

TOKENS_IN_TYPICAL_SPAN = 16
LEAST_WEIGHT = 0.7


@dataclass(frozen=True)
class Targets:
    """Probabilities, which for gold labels are 0 and 1."""

    token_starts: Tensor  # (token)
    tags: Tensor  # (token, inside and each technique)
    weights: Tensor  # (token)
    sentences: Tensor  # (sentence)
    extents: Tensor  # (span, start and end)
    techniques: Tensor  # (span, technique)

    @classmethod
    def gold(
        cls, document: Document, tokens: Tokens, techniques: Sequence[str], favour_short: bool
    ) -> Self:
        """The annotators' targets. With `favour_short`, a short span's tokens weigh more."""
        tags, weights = torch.zeros(len(tokens), 1 + len(techniques)), torch.zeros(len(tokens))
        labels: dict[tuple[int, int], Tensor] = defaultdict(lambda: torch.zeros(len(techniques)))
        for span in document.spans:
            if span.technique and (inside := tokens.within(span.start, span.end)):
                rows, label = slice(inside.start, inside.stop), techniques.index(span.technique)
                tags[rows, [0, 1 + label]] = 1
                labels[span.start, span.end][label] = 1
                weight = max(LEAST_WEIGHT, (TOKENS_IN_TYPICAL_SPAN / len(inside)) ** 0.5)
                weights[rows].clamp_(min=weight if favour_short else 1)
        shares = [row / row.sum() for row in labels.values()]
        return cls(
            token_starts=torch.tensor(tokens.starts),
            tags=tags,
            weights=weights.masked_fill(weights == 0, 1),
            sentences=torch.tensor([float(sentence.flagged) for sentence in document.sentences]),
            extents=torch.tensor(list(labels), dtype=torch.long).view(-1, 2),
            techniques=torch.stack(shares) if shares else torch.zeros(0, len(techniques)),
        )

    def token_rows(self, tokens: Tokens) -> Tensor:
        """The row for each token, which may come from another tokenizer than the teacher's."""
        rows = torch.searchsorted(self.token_starts, torch.tensor(tokens.starts), right=True)
        return (rows - 1).clamp(min=0)


def save_targets(targets: Mapping[str, Targets], folder: Path) -> None:
    """Store a teacher's targets, by article id."""
    tensors = {
        f"{id}/{field.name}": getattr(target, field.name)
        for id, target in targets.items()
        for field in fields(Targets)
    }
    save_tensors(tensors, folder / "targets.safetensors")


def load_targets(folder: Path, documents: Sequence[Document]) -> list[Targets]:
    """Load the stored targets of these articles."""
    tensors = load_file(folder / "targets.safetensors")
    return [
        Targets(*(tensors[f"{document.id}/{field.name}"] for field in fields(Targets)))
        for document in documents
    ]
