"""What a job costs in arithmetic, disk and GPU memory, from its encoder's shape and its text.

These are rules of thumb for planning. `BASIS` says what each rests on.
"""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from propspan.training.needs import EncoderShape
from propspan.training.settings import LoopSettings
from propspan.workflow.config import Config
from propspan.workflow.job import Job, Load

BYTES_IN_TOKEN = 4.5
TOKENS_IN_SENTENCE = 27
TOKENS_IN_NEWS_ARTICLE = 780
NEWS_ARTICLES = {"news-train": 640, "news-test": 623, "allsides": 6048}
TOKENS = {
    "ptc": 570_000,
    "nlp4if": 560_000,
    "essay_sentences": 38_000,
    "essay_components": 32_000,
    "arpro": 40_000,
    "unlp_uk": 370_000,
    "unlp_ru": 260_000,
}
"""In all splits of each published corpus, for a plan that is made before any download."""
TRAINING_SHARE = 0.72
LONGEST_USUAL_SEQUENCE = 256

BASIS = {
    "Time": "6 operations for each token and parameter of the encoder's layers to train (4 with "
    "adapters), and 2 to predict. Every listed epoch counts, and each job reads its text once an "
    "epoch, though frozen layers read it only once. Jobs without an encoder are left out.",
    "Disk": "4 bytes a parameter for each kept model, the cached vectors, "
    "and two copies of the largest checkpoint.",
    "GPU memory": "16 bytes a parameter, and a batch of sequences of up to "
    f"{LONGEST_USUAL_SEQUENCE} tokens at 40 bytes for each token, layer and unit of width.",
}


class Workload(BaseModel):
    """A job that runs an encoder, in the terms that decide its cost."""

    step: str
    encoder: str
    tokens: int
    """In the text that it reads."""
    experiment: str | None = None
    """The experiment that it trains, if it trains. The rest describes that training."""
    system: str = ""
    settings: dict[str, Any] = {}
    epochs: int = 1
    predictions: int = 1
    batch_size: int = 16
    learns_adapters: bool = False
    keeps_weights: bool = False

    def operations(self, shape: EncoderShape) -> float:
        """Estimate the floating-point operations of the job."""
        per_token = shape.parameters - shape.embedding_parameters
        if not self.experiment:
            return 2 * per_token * self.tokens
        layers = self.settings.get("layers") or shape.layers
        frozen = self.settings.get("frozen_layers", 0)
        learning = (4 if self.learns_adapters else 6) * self.epochs * (layers - frozen)
        training = (learning + 2 * frozen) * TRAINING_SHARE
        predicting = 2 * self.predictions * layers * (1 - TRAINING_SHARE)
        return float((training + predicting) / shape.layers * per_token * self.tokens)

    def stored_bytes(self, shape: EncoderShape) -> float:
        """Estimate what stays on the disk after the job."""
        if self.experiment:
            return 4 * self._learned(shape) * self.keeps_weights
        makes_vectors = self.step.startswith("encode")
        return 8 * shape.width * self.tokens / TOKENS_IN_SENTENCE * makes_vectors

    def checkpoint_bytes(self, shape: EncoderShape) -> float:
        """Estimate the weights and the optimizer's two moments, while one replaces the last."""
        return 2 * 12 * self._learned(shape) if self.experiment else 0

    def gpu_bytes(self, shape: EncoderShape) -> float:
        """Estimate the job's peak of GPU memory."""
        if not self.experiment:
            return 6 * shape.parameters
        length = min(
            self.settings.get("max_length", LONGEST_USUAL_SEQUENCE), LONGEST_USUAL_SEQUENCE
        )
        activations = 40 * self.batch_size * length * shape.layers * shape.width
        return float(4 * shape.parameters + 12 * self._learned(shape) + activations)

    def _learned(self, shape: EncoderShape) -> float:
        return shape.parameters * (0.02 if self.learns_adapters else 1)


def workload_of(job: Job, config: Config) -> Workload:
    """Describe a job that runs an encoder."""
    assert job.load
    workload = Workload(step=job.step, encoder=job.load.encoder, tokens=_tokens(job.load, config))
    if not (experiment := job.load.experiment):
        return workload
    settings = config.settings_of(experiment)
    training: dict[str, Any] = {
        "experiment": experiment,
        "system": config.experiment(experiment).system,
        "settings": settings.model_dump(mode="json"),
        "learns_adapters": settings.learns_adapters,
        "keeps_weights": job.keeps_weights,
    }
    if isinstance(settings, LoopSettings):
        training["batch_size"] = settings.batch_size
        training |= {"epochs": max(settings.epochs), "predictions": len(settings.epochs)}
    return workload.model_copy(update=training)


def disk_needed(workloads: list[Workload], shapes: dict[str, EncoderShape]) -> float:
    """Estimate the bytes that the jobs add to the project's folder, at their peak."""
    stored = sum(each.stored_bytes(shapes[each.encoder]) for each in workloads)
    checkpoints = (each.checkpoint_bytes(shapes[each.encoder]) for each in workloads)
    return stored + max(checkpoints, default=0)


def _tokens(load: Load, config: Config) -> int:
    name = Path(load.corpus.folder).name
    if load.corpus.step == "build_news":
        news = config.news
        articles = news.articles or sum(NEWS_ARTICLES.get(source, 0) for source in news.sources)
        return TOKENS_IN_NEWS_ARTICLE * articles + TOKENS_IN_SENTENCE * news.lone_sentences
    if name in config.own_corpora:
        folder = config.own_corpora[name].folder
    elif config.local_sources:
        folder = config.local_sources / config.corpora[name].source
    else:
        return TOKENS[config.corpora[name].format]
    return round(sum(p.stat().st_size for p in folder.rglob("*") if p.is_file()) / BYTES_IN_TOKEN)
