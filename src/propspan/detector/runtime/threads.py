"""Give each core a batch of its own. On a few hundred tokens, cores share one product badly."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import torch

Batch = TypeVar("Batch")
Result = TypeVar("Result")


def map_on_cores(function: Callable[[Batch], Result], batches: Sequence[Batch]) -> Iterator[Result]:
    """Give the results in order, without gradients. Too few batches are shared as usual."""
    cores, function = torch.get_num_threads(), torch.no_grad()(function)
    if cores == 1 or len(batches) < 2 * cores:
        yield from map(function, batches)
        return
    try:
        with ThreadPoolExecutor(cores, initializer=_use_one_core) as pool:
            running: deque[Future[Result]] = deque()
            for batch in batches:
                running.append(pool.submit(function, batch))
                if len(running) > 2 * cores:  # So an interrupt waits for only a few.
                    yield running.popleft().result()
            yield from (future.result() for future in running)
    finally:
        torch.set_num_threads(cores)  # The workers' choice was also the default of new threads.


def _use_one_core() -> None:
    torch.get_num_threads()  # A thread's first call takes the default, which another may change.
    torch.set_num_threads(1)
