"""Classify sentences with T5, which writes the name of the class as text.

Training maximises the likelihood of the right name. Prediction compares the likelihoods of the two
names, because free generation could write a third text and would give no probability.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import AutoModelForSeq2SeqLM

from propspan.core.document import Document, Prediction
from propspan.nn.batching import map_in_batches
from propspan.nn.device import Device
from propspan.nn.encoder import load_pretrained, padded
from propspan.systems.sentences import Example, flag_sentences, flags_of, texts_of
from propspan.systems.text_to_text import Settings
from propspan.training.loop import fit
from propspan.training.run import Run
from propspan.training.system import System

IGNORED = -100


class TextToText(System[Example]):
    """An encoder-decoder model that answers a sentence with the name of its class."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__()
        self.settings = settings
        self.tokenizer, self.model = load_pretrained(AutoModelForSeq2SeqLM, settings.encoder)
        self.answers: list[list[int]] = self.tokenizer(list(run.corpus.sentence_classes))[
            "input_ids"
        ]
        self.half_precision = Device.best().dtype == torch.bfloat16  # T5 overflows float16

    def forward(self, sentences: list[list[int]], *choices: list[list[int]]) -> Tensor:
        """Give the log-likelihood of each choice of answers, as (sentence, choice)."""
        ids, mask = padded(sentences, self.tokenizer.pad_token_id, self.device)
        likelihoods = []
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.half_precision):
            encoded = self.model.get_encoder()(input_ids=ids, attention_mask=mask.long())
            for answers in choices:
                labels, _ = padded(answers, IGNORED, self.device)
                logits = self.model(
                    encoder_outputs=encoded,
                    attention_mask=mask.long(),
                    labels=labels,
                    use_cache=False,
                ).logits
                losses = cross_entropy(
                    logits.float().flatten(0, 1), labels.flatten(), reduction="none"
                )
                likelihoods.append(-losses.view_as(labels).sum(dim=1))
        return torch.stack(likelihoods, dim=1)

    def examples(self, documents: Sequence[Document]) -> list[Example]:
        return list(map(Example, self._tokenize(documents), flags_of(documents), strict=True))

    def loss(self, batch: list[Example]) -> Tensor:
        answers = [self.answers[example.flagged] for example in batch]
        likelihoods: Tensor = self([example.ids for example in batch], answers)
        return -likelihoods.sum() / sum(map(len, answers))

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        """Flag each sentence for which the positive class has the likelier name."""

        def probabilities(batch: list[list[int]]) -> list[float]:
            likelihoods = self(batch, *([answer] * len(batch) for answer in self.answers))
            return list(likelihoods.softmax(dim=1)[:, 1].tolist())

        return flag_sentences(
            documents, map_in_batches(probabilities, self._tokenize(documents)), 0.5
        )

    def _tokenize(self, documents: Sequence[Document]) -> list[list[int]]:
        limit = self.settings.max_length
        return list(
            self.tokenizer(texts_of(documents), truncation=True, max_length=limit)["input_ids"]
        )


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: TextToText(settings, run), settings, run, output)
