import numpy as np
import torch
from support.runs import memorising_run

from propspan.data.features.store import read_features
from propspan.nn.encoder import Encoder
from propspan.nn.weights import save_weights
from propspan.systems.sentences import texts_of
from propspan.training.record import Record
from propspan.training.vectors import fine_tuned_vectors, pretrained_vectors


def one_at_a_time(encoder, documents):
    with torch.no_grad():
        return [encoder.eval()([ids])[0].numpy() for ids in encoder.tokenize(texts_of(documents))]


def test_batched_vectors_are_those_of_each_sentence_alone(encoders, tmp_path):
    documents = memorising_run(tmp_path).corpus.train
    pretrained_vectors(tmp_path, tmp_path, encoders["bert"])
    alone = one_at_a_time(Encoder(encoders["bert"]), documents)
    stored = read_features([tmp_path / "cls.safetensors", tmp_path / "mean.safetensors"], documents)
    expected = [np.concatenate([vectors[0], vectors.mean(axis=0)]) for vectors in alone]
    np.testing.assert_allclose(stored, expected, atol=0.02)


def test_fine_tuned_vectors_come_from_the_trained_weights_and_pass_on_what_they_saw(
    encoders, tmp_path
):
    run = memorising_run(tmp_path)
    documents = run.corpus.train
    system = torch.nn.ModuleDict({"encoder": Encoder(encoders["bert"])})
    torch.nn.init.constant_(system.encoder.model.encoder.layer[-1].output.LayerNorm.bias, 3)
    save_weights(system, tmp_path)
    Record(device="cpu", trained_on={"an essay": [1]}).save(tmp_path)
    fine_tuned_vectors(tmp_path, tmp_path, encoders["bert"], run=tmp_path)
    stored = read_features([tmp_path / "cls.safetensors"], documents)
    np.testing.assert_allclose(stored.mean(axis=1), 3, atol=0.02)
    run.finish(tmp_path, Record(device="cpu"))
    assert "an essay" in Record.load(tmp_path).trained_on
