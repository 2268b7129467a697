"""What the detector should say of an article, according to its annotators or to a teacher."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file
from torch import Tensor

from propspan.core.document import Document
from propspan.detector.edits import EditedText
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
            token_starts=torch.tensor(tokens.starts, dtype=torch.long),
            tags=tags,
            weights=weights.masked_fill(weights == 0, 1),
            sentences=torch.tensor([float(sentence.flagged) for sentence in document.sentences]),
            extents=torch.tensor(list(labels), dtype=torch.long).view(-1, 2),
            techniques=torch.stack(shares) if shares else torch.zeros(0, len(techniques)),
        )

    @classmethod
    def mean(cls, taught: Sequence[Self]) -> Self:
        """The mean of several teachers' targets, on tokens that are cut wherever any cuts them.

        Each teacher's spans count by its share. The loss is linear in the targets, so a span that
        all of them found is learned with the mean of their techniques.
        """
        starts = torch.cat([each.token_starts for each in taught]).unique()
        tags = torch.stack([each.tags[each.rows_at(starts)].float() for each in taught])
        return cls(
            token_starts=starts,
            tags=tags.mean(dim=0).half(),
            weights=torch.ones(len(starts)),
            sentences=torch.stack([each.sentences for each in taught]).mean(dim=0),
            extents=torch.cat([each.extents for each in taught]),
            techniques=torch.cat([each.techniques for each in taught]) / len(taught),
        )

    def rows_at(self, starts: Tensor) -> Tensor:
        """The row for each token's start, which may come from another tokenizer than these."""
        return (torch.searchsorted(self.token_starts, starts, right=True) - 1).clamp(min=0)

    def after(self, edited: EditedText) -> Self:
        """The same targets for the article once some of its words have been replaced."""
        starts = [edited.to_edited((start, start + 1))[0] for start in self.token_starts.tolist()]
        extents = [edited.to_edited((start, end)) for start, end in self.extents.tolist()]
        return replace(
            self,
            token_starts=torch.tensor(starts, dtype=torch.long),
            extents=torch.tensor(extents, dtype=torch.long).view(-1, 2),
        )


@dataclass(frozen=True)
class SegmentTargets:
    """The probabilities that teachers give an article's segments, but for the negligible ones."""

    tiers: Tensor  # (segment)
    extents: Tensor  # (segment, start and end)
    probabilities: Tensor  # (segment)

    @classmethod
    def mean(cls, taught: Sequence[Self]) -> Self:
        """Several teachers' segments, each by its share. A segment may be listed several times."""
        return cls(
            torch.cat([each.tiers for each in taught]),
            torch.cat([each.extents for each in taught]),
            torch.cat([each.probabilities for each in taught]) / len(taught),
        )


def save_targets[Kind: (Targets, SegmentTargets)](
    targets: Mapping[str, Kind], kind: type[Kind], folder: Path
) -> None:
    """Store a teacher's targets of one kind, by article id."""
    tensors = {
        f"{id}/{field.name}": getattr(target, field.name)
        for id, target in targets.items()
        for field in fields(kind)
    }
    save_tensors(tensors, folder / f"{kind.__name__}.safetensors")


def load_targets[Kind: (Targets, SegmentTargets)](
    kind: type[Kind], folders: Sequence[Path], documents: Sequence[Document]
) -> list[Kind]:
    """Load these articles' targets, as the mean over the teachers whose folders are given."""
    stored = [load_file(folder / f"{kind.__name__}.safetensors") for folder in folders]
    names = [field.name for field in fields(kind)]
    return [
        kind.mean([kind(*(tensors[f"{d.id}/{name}"] for name in names)) for tensors in stored])
        for d in documents
    ]
