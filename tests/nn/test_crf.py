from itertools import pairwise, product

import pytest
import torch

from propspan.nn.crf import BioCRF


def is_legal(tags):
    return all(
        tag == 0 or tag % 2 or before in (tag - 1, tag) for before, tag in pairwise([0, *tags])
    )


def test_loss_and_best_path_are_those_of_enumerating_the_legal_paths():
    torch.manual_seed(0)
    layer, emissions = BioCRF(labels=2), torch.randn(1, 4, 5)
    crf = layer.crf

    def score(tags):
        steps = sum(crf.transitions[a, b] for a, b in pairwise(tags))
        ends = crf.start_transitions[tags[0]] + crf.end_transitions[tags[-1]]
        return steps + ends + emissions[0, range(3), tags].sum()

    scores = {tags: score(list(tags)) for tags in product(range(5), repeat=3) if is_legal(tags)}
    expected = (torch.stack(list(scores.values())).logsumexp(dim=0) - scores[0, 3, 4]) / 3
    mask = torch.tensor([[True, True, True, False]])
    loss = layer.loss(emissions, torch.tensor([[0, 3, 4, 0]]), mask)
    assert loss.item() == pytest.approx(expected.item(), abs=1e-5)
    assert layer.decode(emissions, mask) == [list(max(scores, key=scores.get))]


@pytest.mark.parametrize("favoured", [[0, 2], [2, 2], [1, 4]], ids=["O I", "I first", "other I"])
def test_emissions_cannot_force_an_illegal_transition(favoured):
    emissions = 50 * torch.eye(5)[favoured].unsqueeze(0)
    [tags] = BioCRF(labels=2).decode(emissions, torch.ones(1, 2, dtype=torch.bool))
    assert is_legal(tags)
    assert not is_legal(favoured)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_512_steps_in_half_precision_give_the_float32_loss(dtype):
    torch.manual_seed(0)
    layer, emissions = BioCRF(labels=18), (200 * torch.randn(2, 512, 37)).to(dtype)
    targets = torch.zeros(2, 512, dtype=torch.long), torch.ones(2, 512, dtype=torch.bool)
    with torch.autocast("cpu", dtype):
        loss = layer.loss(emissions, *targets)
    assert loss.isfinite()
    assert loss == layer.loss(emissions.float(), *targets)


@pytest.mark.parametrize("longest", [1, 2, 40])
def test_decoding_agrees_with_the_library_s_on_padded_batches(longest):
    torch.manual_seed(longest)
    layer = BioCRF(labels=5)
    with torch.no_grad():
        for scores in layer.parameters():
            scores += torch.randn_like(scores)
    emissions = torch.randn(64, longest, 11)
    mask = torch.arange(longest) < torch.randint(1, longest + 1, (64, 1))
    assert layer.decode(emissions, mask) == layer.crf.decode(emissions, mask)


def test_weight_decay_cannot_make_an_illegal_transition_likely():
    layer, emissions = BioCRF(labels=1), torch.tensor([[[0.0, 0, 50], [50, 0, 0], [0, 0, 50]]])
    mask = torch.ones(1, 3, dtype=torch.bool)
    optimizer = torch.optim.AdamW(layer.parameters(), lr=0.1, weight_decay=5)
    for _ in range(20):
        layer.loss(emissions, torch.zeros(1, 3, dtype=torch.long), mask).backward()
        optimizer.step()
    assert is_legal(*layer.decode(emissions, mask))
