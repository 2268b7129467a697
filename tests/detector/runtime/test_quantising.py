import copy
import shutil

import pytest
import torch
from huggingface_hub import constants
from safetensors.torch import load_file, save_file

from propspan import Detector
from propspan.detector.architecture import Architecture
from propspan.detector.manifest import Manifest
from propspan.detector.network import Network
from propspan.detector.runtime import rounded_cache
from propspan.detector.runtime.int8 import int8_works
from propspan.detector.runtime.quantising import quantise_for_training

pytestmark = pytest.mark.skipif(not int8_works(), reason="torch has no int8 here")
TEXT = "The council met on Monday. These spineless traitors are robbing our great town."


def test_adapters_get_nearly_the_same_gradients_through_integers(encoders):
    torch.manual_seed(0)
    exact = Network(Architecture(encoder=encoders["roberta"]), 3)
    rounded = copy.deepcopy(exact)
    quantise_for_training(rounded.encoder)

    def gradients(network):
        article = network.prepare(TEXT)
        outputs = network.upper(network.lower([article.tokens.ids]), article.features[None])
        outputs.sin().sum().backward()
        return {n: p.grad for n, p in network.named_parameters() if n.endswith(".up")}

    expected, found = gradients(exact), gradients(rounded)
    assert len(expected) == 12
    for name, gradient in expected.items():
        assert 0 < (found[name] - gradient).norm() < 0.05 * gradient.norm(), name


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return tmp_path / "assets" / "propspan"


def detect(folder):
    return Detector.load(folder, precision="int8").detect(TEXT, threshold=0)


def test_a_second_start_rounds_nothing_and_gives_the_same(overfitted, cache, monkeypatch):
    first = detect(overfitted.folder)
    monkeypatch.setattr("propspan.detector.reading.round_layers", None)
    assert detect(overfitted.folder) == first


def test_a_cut_off_cache_is_made_again(overfitted, cache):
    first, [file] = detect(overfitted.folder), cache.iterdir()
    whole = file.read_bytes()
    file.write_bytes(whole[:-100])
    assert detect(overfitted.folder) == first
    assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_written_costs_only_time(overfitted, cache):
    first = detect(overfitted.folder)
    shutil.rmtree(cache.parent)
    cache.parent.write_text("a file")
    assert detect(overfitted.folder) == first


def test_other_weights_get_their_own_layers_and_old_ones_go(overfitted, cache, tmp_path):
    folder = shutil.copytree(overfitted.folder, tmp_path / "detector")
    Manifest.load(folder).model_copy(update={"digests": None}).save(folder)
    weights = {name: t.clone() for name, t in load_file(folder / "model.safetensors").items()}
    results = set()
    for _ in range(rounded_cache.MOST_FILES + 1):
        weights = {name: 0.7 * t if name.endswith(".up") else t for name, t in weights.items()}
        save_file(weights, folder / "model.safetensors")
        results.add(detect(folder).sentences)
    assert len(results) == rounded_cache.MOST_FILES + 1
    assert len(list(cache.iterdir())) == rounded_cache.MOST_FILES
