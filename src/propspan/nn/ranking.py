"""From probabilities to one technique for each given span."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from propspan.core.document import Span


def name_techniques(
    extents: Sequence[tuple[int, int]],
    probabilities: NDArray[np.float32],
    techniques: Sequence[str],
) -> tuple[Span, ...]:
    """A span with n labels is listed n times, so its listings get its n best techniques."""
    listed: Counter[tuple[int, int]] = Counter()
    spans = []
    for extent, row in zip(extents, probabilities, strict=True):
        label = np.argsort(-row, kind="stable")[listed[extent] % len(techniques)]
        listed[extent] += 1
        spans.append(Span(*extent, techniques[label], round(float(row[label]), 4)))
    return tuple(spans)
