"""Give each core a batch of its own. On a few hundred tokens, cores share one product badly."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Barrier

import torch

SECONDS_TO_START = 10
"""Without a limit, an interrupt while the workers start would leave the first ones waiting."""


def map_on_cores[Batch, Result](
    function: Callable[[Batch], Result], batches: Sequence[Batch]
) -> Iterator[Result]:
    """Give the results in order, without gradients. Too few batches are shared as usual."""
    cores, function = torch.get_num_threads(), torch.no_grad()(function)
    if cores == 1 or len(batches) < 2 * cores:
        yield from map(function, batches)
        return
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(_use_one_core, [Barrier(cores)] * cores))
        torch.set_num_threads(cores)  # The workers' choice also became the default of new threads.
        running: deque[Future[Result]] = deque()
        for batch in batches:
            running.append(pool.submit(function, batch))
            if len(running) > 2 * cores:  # So an interrupt waits for only a few.
                yield running.popleft().result()
        yield from (future.result() for future in running)


def _use_one_core(all_workers: Barrier) -> None:
    torch.get_num_threads()  # Otherwise a thread's first product would take the default again.
    torch.set_num_threads(1)
    all_workers.wait(SECONDS_TO_START)
