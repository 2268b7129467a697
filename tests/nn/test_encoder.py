from pathlib import Path

import pytest
from support.hub import NAME, loopback_hub
from transformers import AutoModel, AutoModelForSeq2SeqLM

from propspan.core.errors import UserError
from propspan.nn.encoder import Encoder, load_pretrained


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlnet", "t5"])
def test_no_model_asks_the_hub_for_gpu_kernels(encoders, kind):
    auto = AutoModelForSeq2SeqLM if kind == "t5" else AutoModel
    _, model = load_pretrained(auto, encoders[kind])
    assert not model.train().use_kernels


def test_an_encoder_from_the_hub_is_the_one_in_the_folder(encoders, monkeypatch, tmp_path):
    files = {path.name: path.read_bytes() for path in Path(encoders["bert"]).iterdir()}
    with loopback_hub(monkeypatch, tmp_path, files) as hub:
        hub.faults = ["drop"] * 100
        with pytest.raises(UserError, match="dropped"):
            Encoder(NAME)
        hub.faults.clear()
        fetched = Encoder(NAME)
    local, texts = Encoder(encoders["bert"]), ["They ruin our Great Nation."]
    assert fetched(fetched.tokenize(texts)).equal(local(local.tokenize(texts)))
