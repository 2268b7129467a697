from random import Random

from hypothesis import given
from hypothesis import strategies as st

from propspan.nn.batching import TOKENS_IN_BATCH, map_in_batches, training_batches


@given(st.lists(st.integers(0, 3000), max_size=60))
def test_results_come_back_in_order_from_batches_within_the_budget(lengths):
    def measure(batch):
        assert len(batch) == 1 or len(batch) * max(map(len, batch)) <= TOKENS_IN_BATCH
        return map(len, batch)

    assert map_in_batches(measure, ["x" * length for length in lengths]) == lengths


def test_training_batches_hold_each_example_once_and_little_padding():
    random = Random(0)
    examples = [[number] * random.randint(3, 80) for number in range(3001)]
    batches = training_batches(examples, 16, random)
    assert sorted(example for batch in batches for example in batch) == examples
    assert len(batches) == 188
    padded = sum(len(batch) * max(map(len, batch)) for batch in batches)
    assert padded < 1.05 * sum(map(len, examples))
