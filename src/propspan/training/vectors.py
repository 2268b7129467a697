"""Sentence vectors from a frozen encoder: the [CLS] vector, and the mean over tokens."""

from pathlib import Path

import torch
from torch import Tensor

from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.leakage import save_seen
from propspan.data.features.store import write_features
from propspan.nn.batching import map_in_batches
from propspan.nn.device import device_for_job
from propspan.nn.encoder import Encoder
from propspan.nn.weights import load_weights
from propspan.training.record import Record


def pretrained_vectors(output: Path, corpus: Path, encoder: str) -> None:
    """Store the [CLS] and mean vectors of each sentence of a corpus."""
    _encode(output, corpus, Encoder(encoder), poolings=("cls", "mean"))


def fine_tuned_vectors(output: Path, corpus: Path, encoder: str, run: Path) -> None:
    """Store each sentence's [CLS] vector from the encoder that a run fine-tuned."""
    model = Encoder(encoder)
    load_weights(model, run, prefix="encoder.")
    _encode(output, corpus, model, poolings=("cls",))
    save_seen(Record.load(run).trained_on, output)


def _encode(output: Path, corpus: Path, encoder: Encoder, poolings: tuple[str, ...]) -> None:
    def pool(batch: list[list[int]]) -> Tensor:
        vectors = encoder(batch).float()  # (sentence, token, width)
        means = [row[: len(ids)].mean(dim=0) for row, ids in zip(vectors, batch, strict=True)]
        pooled = {"cls": encoder.cls_vectors(batch, vectors), "mean": torch.stack(means)}
        return torch.stack([pooled[name] for name in poolings], dim=1).cpu()

    documents = Corpus.load(corpus).documents
    texts = [document.text_of(s) for document in documents for s in document.sentences]
    row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    device = device_for_job()
    encoder.to(device.type).eval()
    with torch.no_grad(), device.autocast():
        distinct = map_in_batches(pool, encoder.tokenize(list(row_of)), f"Encoding {corpus.name}")
    vectors = torch.stack([distinct[row_of[text]] for text in texts])  # (sentence, pooling, width)
    for index, name in enumerate(poolings):
        columns = [f"{name}_{column}" for column in range(encoder.width)]
        write_features(
            output / f"{name}.safetensors", documents, vectors[:, index].numpy(), columns
        )
