"""Batches of similar length, so that little of the work goes into padding."""

from collections.abc import Callable, Iterable, Sequence, Sized
from itertools import batched
from random import Random

from tqdm import tqdm

BATCHES_IN_POOL = 50
TOKENS_IN_BATCH = 2048


def training_batches[Example: Sized](
    examples: Sequence[Example], size: int, random: Random
) -> list[list[Example]]:
    """Shuffle the examples into batches of similar length.

    Examples are sorted only within random pools, so that each epoch has different batches.
    """
    shuffled = random.sample(examples, len(examples))
    batches = [
        list(batch)
        for pool in batched(shuffled, size * BATCHES_IN_POOL, strict=False)
        for batch in batched(sorted(pool, key=len), size, strict=False)
    ]
    random.shuffle(batches)
    return batches


def map_in_batches[Example: Sized, Result](
    function: Callable[[list[Example]], Iterable[Result]],
    examples: Sequence[Example],
    description: str | None = None,
) -> list[Result]:
    """Apply a function to batches, and give its results in the examples' order.

    A description turns a progress bar on.
    """
    order = sorted(range(len(examples)), key=lambda index: -len(examples[index]))
    results: dict[int, Result] = {}
    tokens = sum(map(len, examples))
    with tqdm(
        desc=description, total=tokens, unit="tok", disable=not description, mininterval=2
    ) as bar:
        while (done := len(results)) < len(order):
            size = max(1, TOKENS_IN_BATCH // max(1, len(examples[order[done]])))
            indices = order[done : done + size]
            batch = [examples[index] for index in indices]
            results.update(zip(indices, function(batch), strict=True))
            bar.update(sum(map(len, batch)))
    return [results[index] for index in range(len(examples))]
