"""Choose a technique for each given span from its probabilities."""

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
    """Give each span its likeliest technique.

    The corpora list a span once for each of its labels, so a span that is listed n times gets its n
    likeliest techniques.
    """
    listed: Counter[tuple[int, int]] = Counter()
    spans = []
    for extent, row in zip(extents, probabilities, strict=True):
        label = np.argsort(-row, kind="stable")[listed[extent] % len(techniques)]
        listed[extent] += 1
        spans.append(Span(*extent, techniques[label], round(float(row[label]), 4)))
    return tuple(spans)
