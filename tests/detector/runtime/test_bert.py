import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file
from support.hub import COMMIT, NAME, loopback_hub
from transformers import AutoModel, AutoTokenizer

from propspan import UserError
from propspan.detector.runtime.bert import Bert

TEXT = "They ruin our great nation, and they laugh at it."


def vectors_of(bert, text=TEXT):
    vectors = bert.embed([bert.tokenizer.encode(text, add_special_tokens=False).ids])
    for layer in bert.layers:
        vectors = layer(vectors)
    return vectors


@pytest.fixture
def folder(encoders, tmp_path):
    return shutil.copytree(encoders["bert"], tmp_path / "bert")


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_it_gives_the_vectors_of_transformers(encoders, kind, tmp_path):
    stock, tokenizer = (auto.from_pretrained(encoders[kind]) for auto in (AutoModel, AutoTokenizer))
    torch.manual_seed(0)
    for (
        parameter
    ) in stock.parameters():  # New biases and norms are all alike, and would hide a swap.
        parameter.data += 0.2 * torch.randn_like(parameter)
    for part in (stock, tokenizer):
        part.save_pretrained(tmp_path)
    expected = stock(**tokenizer(TEXT, return_tensors="pt")).last_hidden_state
    torch.testing.assert_close(vectors_of(Bert(str(tmp_path))), expected, atol=1e-4, rtol=1e-4)


def test_padding_changes_no_vector(folder):
    layer, vectors = Bert(str(folder)).layers[0], 20 * torch.randn(1, 9, 64)
    masked = layer(vectors, torch.arange(9)[None] < 5)
    torch.testing.assert_close(masked[:, :5], layer(vectors[:, :5]))


def test_an_encoder_as_first_published_gives_the_same_vectors(folder):
    expected, tokenizer = vectors_of(Bert(str(folder))), AutoTokenizer.from_pretrained(folder)
    weights = {
        f"bert.{name}".replace("Norm.weight", "Norm.gamma").replace(
            "Norm.bias", "Norm.beta"
        ): t.clone()
        for name, t in load_file(folder / "model.safetensors").items()
    }
    save_file(weights, folder / "model.safetensors")
    (folder / "vocab.txt").write_text(
        "\n".join(sorted(tokenizer.vocab, key=tokenizer.vocab.get)), "utf-8"
    )
    (folder / "tokenizer.json").unlink()
    assert torch.equal(vectors_of(Bert(str(folder))), expected)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "tokenizer.json"])
@pytest.mark.parametrize("fault", ["missing", "cut short"])
def test_a_folder_that_is_not_whole_is_refused(folder, name, fault):
    if fault == "missing":
        (folder / name).unlink()
    else:
        (folder / name).write_bytes((folder / name).read_bytes()[:50])
    with pytest.raises(UserError, match="Cannot load the encoder"):
        Bert(str(folder))


def test_it_takes_only_the_encoders_that_it_computes_rightly(folder, encoders):
    assert Bert.can_load(str(folder), None)
    assert not Bert.can_load(encoders["xlnet"], None)
    config = folder / "config.json"
    config.write_text(config.read_text().replace('"gelu"', '"relu"'))
    assert not Bert.can_load(str(folder), None)


def test_it_comes_from_the_hub_and_a_wrong_revision_is_named(folder, monkeypatch, tmp_path):
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    with loopback_hub(monkeypatch, tmp_path / "cache", files):
        assert Bert(NAME, COMMIT).digest() == Bert(str(folder)).digest()
        with pytest.raises(UserError, match="has no revision v2"):
            Bert(NAME, "v2")
