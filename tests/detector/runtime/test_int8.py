import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from propspan import UserError
from propspan.detector.runtime.devices import choose_arithmetic
from propspan.detector.runtime.int8 import Int8Matrix, int8_is_quick, int8_works, round_weights
from propspan.nn.device import Device

needs_int8 = pytest.mark.skipif(not int8_works(), reason="torch has no int8 here")
in_both_types = pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture
def unchecked(monkeypatch):
    """A process that has not yet tried its integers, on a processor without bfloat16."""
    monkeypatch.setattr(Device, "cpu", lambda: Device("cpu", torch.float32))
    for check in (int8_works, int8_is_quick):
        check.cache_clear()
    yield
    for check in (int8_works, int8_is_quick):
        check.cache_clear()


def product(rows, weights, dtype):
    bias = torch.zeros(len(weights), dtype=dtype)
    return Int8Matrix(*round_weights(weights), dtype).times(rows.to(dtype), bias).float()


@pytest.mark.skipif(not torch.cpu.get_capabilities().get("avx2"), reason="this CPU has no AVX2")
def test_the_pinned_torch_gets_the_known_product_right():
    assert int8_is_quick()


@needs_int8
@in_both_types
@pytest.mark.parametrize("width", [256, 312])
def test_a_product_is_near_the_exact_one(dtype, width):
    rows, weights = torch.randn(14, width), torch.randn(64, width) / 32
    rows[0] = 0
    torch.testing.assert_close(product(rows, weights, dtype), rows @ weights.T, atol=0.04, rtol=0)


@needs_int8
@in_both_types
def test_one_huge_feature_does_not_drown_the_others(dtype):
    rows, weights = torch.randn(50, 256), torch.randn(64, 256) / 28
    rows[:, 77] = 40
    errors = product(rows, weights, dtype) - rows @ weights.T
    assert errors.square().mean().sqrt() < 0.035  # 0.05 without the rotation


@needs_int8
@in_both_types
def test_a_token_gets_the_same_result_beside_any_other(dtype):
    rows, weights = torch.randn(300, 256), torch.randn(64, 256)
    rows[3:] *= 100
    assert torch.equal(product(rows, weights, dtype)[:3], product(rows[:3], weights, dtype))


@given(st.integers(1, 40), st.floats(-3, 3))
def test_no_two_neighbouring_products_overflow_16_bits(pairs, mean):
    integers, _ = round_weights(torch.randn(8, 2 * pairs) + mean)
    neighbours = integers.long().view(8, pairs, 2)
    for same_sign in (neighbours.clamp(min=0), neighbours.clamp(max=0)):
        assert 255 * same_sign.sum(dim=2).abs().max() < 2**15


@needs_int8
@pytest.mark.parametrize("fault", ["wrong", "gone"])
def test_a_torch_whose_operator_has_changed_runs_in_floats(monkeypatch, unchecked, fault):
    def changed(self, rows, dtype):
        if fault == "gone":
            raise AttributeError("qlinear_pointwise")
        return original(self, rows, dtype) + 1

    original = Int8Matrix.times_integers
    monkeypatch.setattr(Int8Matrix, "times_integers", changed)
    assert not choose_arithmetic("cpu").int8
    with pytest.raises(UserError, match="no working int8"):
        choose_arithmetic("cpu", "int8")


@needs_int8
@pytest.mark.parametrize(("slowdown", "chosen"), [(0.5, True), (20, False)])
def test_another_processor_gets_integers_unless_they_are_emulated(
    monkeypatch, unchecked, slowdown, chosen
):
    seconds = iter([1, slowdown])
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    monkeypatch.setattr(
        f"{Int8Matrix.__module__}.repeat", lambda f, **_: [len(f()) * next(seconds)]
    )
    assert choose_arithmetic("cpu").int8 == chosen


@needs_int8
@pytest.mark.parametrize(("precision", "int8"), [(None, False), ("int8", True)])
def test_a_processor_with_bfloat16_takes_integers_only_on_request(monkeypatch, precision, int8):
    monkeypatch.setattr(Device, "cpu", lambda: Device("cpu", torch.bfloat16))
    assert choose_arithmetic("cpu", precision).int8 == int8
