"""From corpora to features, trained models and their predictions.

Features and training share a module because each builds on the other: a trained classifier's
vectors are features of later systems. What a system needs comes from its settings' `needs`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from propspan.core.digests import digest_of, path_digest
from propspan.core.errors import UserError
from propspan.core.hub import with_revision
from propspan.detector.architecture import ArchitectureSettings
from propspan.detector.manifest import WEIGHTS, Manifest
from propspan.detector.released import MANIFEST, find_detector
from propspan.training.needs import OtherRuns
from propspan.training.settings import SystemSettings
from propspan.workflow.job import Job, JobFile, Load, with_earlier
from propspan.workflow.step import Study, folder_content, step
from propspan.workflow.steps.data import (
    build_lexicon,
    build_news,
    build_sober_prose,
    build_translations,
    corpus_job,
)

THEN = "-then-"


class FinishedDetector(NamedTuple):
    """A detector that a run applies or trains further."""

    name: str
    source: Job | str
    """The job that makes it, or a released model's name or a folder."""
    encoder: str
    shape: ArchitectureSettings
    digests: list[str]
    """Of its files, if no job makes them."""


@step("data/{study}/features/{corpus}/lexicon/{lexicon}")
def count_lexicon(study: Study, *, corpus: str, lexicon: str) -> Job:
    """Look up one corpus's words in one lexicon."""
    return Job(
        "propspan.data.features.lexical:lexicon_features",
        {"corpus": corpus_job(study, corpus), "lexicon": build_lexicon(study, lexicon=lexicon)},
    )


@step("data/{study}/features/{corpus}/surface")
def measure_surface(study: Study, *, corpus: str) -> Job:
    """Count one corpus's lengths, letters and pronouns."""
    return Job(
        "propspan.data.features.surface:surface_features", {"corpus": corpus_job(study, corpus)}
    )


@step("data/{study}/features/{corpus}/pretrained/{encoder}", costly=True)
def encode_pretrained(study: Study, *, corpus: str, encoder: str) -> Job:
    """Encode one corpus with a pretrained encoder."""
    name, texts = _frozen_encoders(study)[encoder], corpus_job(study, corpus)
    return Job(
        "propspan.training.vectors:pretrained_vectors",
        {"corpus": texts, "encoder": name},
        defines=[name, folder_content(name)],
        gpu=True,
        load=Load(name, texts),
    )


@step("data/{study}/features/{corpus}/fine-tuned/{experiment}", costly=True)
def encode_fine_tuned(study: Study, *, corpus: str, experiment: str) -> Job:
    """Encode one corpus with the first seed of an argumentation classifier."""
    config, texts = study.config, corpus_job(study, corpus)
    own_corpus, seed = config.corpora_of(experiment)[0], config.seeds_of(experiment)[0]
    classifier = training_job(study, experiment, own_corpus, seed)
    assert classifier.load
    return Job(
        "propspan.training.vectors:fine_tuned_vectors",
        {"corpus": texts, "encoder": classifier.load.encoder, "run": classifier},
        gpu=True,
        load=Load(classifier.load.encoder, texts),
    )


@step("models/{study}/{experiment}/{corpus}/seed-{seed}", costly=True)
def train(study: Study, *, experiment: str, corpus: str, seed: int) -> Job:
    """Train one experiment on one corpus with one seed, and predict."""
    return _training(study, experiment, corpus, seed)


@step("models/{study}/{experiment}/{corpus}/untuned/seed-{seed}", costly=True)
def train_untuned(study: Study, *, experiment: str, corpus: str, seed: int) -> Job:
    """Train a system that tunes. Tuning uses the scorers, an edit to which must train nothing."""
    return _training(study, experiment, corpus, seed)


@step(train.folder, costly=True)
def tune(study: Study, *, experiment: str, corpus: str, seed: int) -> Job:
    """Choose a trained system's thresholds on validation data, and predict with them."""
    trained = train_untuned(study, experiment=experiment, corpus=corpus, seed=seed)
    settings, run = study.config.settings_of(experiment), trained.arguments["run"]
    needs = settings.needs()
    run = run | {"others": run["others"] | _other_runs(study, needs.tuning_runs, corpus, seed)}
    if needs.tuning_translations:
        run["translations_folder"] = build_translations(study)
    load = trained.load if settings.tuning_runs_model else None
    return Job(
        f"propspan.systems.{study.config.experiment(experiment).system}.tuning:tune",
        {"settings": settings, "run": run, "trained": trained},
        defines=settings,
        gpu=settings.uses_gpu and settings.tuning_runs_model,
        load=load and Load(load.encoder, load.corpus),
    )


@step("data/{study}/silver/{teachers}/{corpus}", costly=True)
def teach(study: Study, *, teachers: str, corpus: str) -> Job:
    """Label the news with the last of the teachers, after the others have had their turn."""
    earlier, _, name = teachers.rpartition(THEN)
    news = build_news(study)
    if not study.config.has_experiment(name):
        released = _finished_detector(study, name)
        teacher_of = {"name": name, "corpus": corpus_job(study, corpus)}
        return Job(
            "propspan.systems.detector.teaching:teach_as_released",
            teacher_of | {"unlabelled": news},
            defines=released.digests,
            preconditions={"propspan.systems.detector.teaching:check_techniques": teacher_of},
            gpu=True,
            load=Load(released.encoder, news),
        )
    # A teacher learns on its student's corpus, because the corpora share articles.
    teacher = training_job(study, name, corpus, study.config.seeds_of(name)[0])
    return Job(
        f"propspan.systems.{study.config.experiment(name).system}.teaching:teach",
        {
            "settings": teacher.arguments["settings"],
            "run": teacher.arguments["run"],
            "teacher": teacher,
            "unlabelled": teach(study, teachers=earlier, corpus=corpus) if earlier else news,
        },
        gpu=teacher.gpu,
        load=teacher.load and Load(teacher.load.encoder, news),
    )


def run_job(study: Study, experiment: str, corpus: str, seed: int) -> Job:
    """Give the job that writes a run's predictions."""
    last = tune if study.config.experiment(experiment).tunes else train
    return last(study, experiment=experiment, corpus=corpus, seed=seed)


def training_job(study: Study, experiment: str, corpus: str, seed: int) -> Job:
    """Give the job that writes a run's weights."""
    first = train_untuned if study.config.experiment(experiment).tunes else train
    return first(study, experiment=experiment, corpus=corpus, seed=seed)


def feature_files(study: Study, corpus: str, group_name: str) -> list[JobFile]:
    """Give the files that hold one feature group's columns for a corpus."""
    group = study.config.feature_groups[group_name]
    counted = [count_lexicon(study, corpus=corpus, lexicon=name) for name in group.lexicons]
    if group.surface:
        counted.append(measure_surface(study, corpus=corpus))
    files = [job.file("features.safetensors") for job in counted]
    if group.mean_vector_of:
        files.append(_vectors(study, corpus, study.config.encoder(group.mean_vector_of), "mean"))
    encoded = (encode_fine_tuned(study, corpus=corpus, experiment=e) for e in group.classifiers)
    return files + [job.file("cls.safetensors") for job in encoded]


def _training(study: Study, experiment: str, corpus: str, seed: int) -> Job:
    config, texts = study.config, corpus_job(study, corpus)
    entry, settings = config.experiment(experiment), config.settings_of(experiment)
    needs = settings.needs()
    run: dict[str, Any] = {
        "name": f"{experiment}/{corpus}/seed-{seed}",
        "seed": seed,
        "corpus_folder": texts,
        "feature_files": [f for name in needs.features for f in feature_files(study, corpus, name)],
        "others": _other_runs(study, needs.runs, corpus, seed),
    }
    if needs.frozen_encoder:
        run["vector_files"] = [_vectors(study, corpus, needs.frozen_encoder, "cls")]
    if needs.teachers:
        chains = map(THEN.join, needs.teacher_chains)
        run["silver_folders"] = [teach(study, teachers=chain, corpus=corpus) for chain in chains]
    if needs.sober_prose:
        run["sober_folder"] = build_sober_prose(study)
    load = Load(needs.encoder, texts, experiment) if needs.encoder else None
    detector = _finished_detector(study, needs.detector) if needs.detector else None
    if detector:
        run["detector"], load = detector.source, load or Load(detector.encoder, texts)
        if isinstance(settings, ArchitectureSettings) and (
            lacking := settings.lacking_for(detector.shape)
        ):
            needed = ", ".join(lacking)
            raise UserError(f"To start from {needs.detector}, {experiment} needs {needed}.")
    # A change to the `tuning` section must train nothing.
    own = settings.model_dump(mode="json", exclude={"tuning"})
    changed = settings.model_dump(mode="json", exclude={"tuning"}, exclude_defaults=True)
    # Later jobs read only the first seed's weights, unless they tune with the model.
    weights_are_read = seed == config.seeds_of(experiment)[0] or (
        entry.tunes and settings.tuning_runs_model
    )
    return Job(
        f"propspan.systems.{entry.system}.model:train",
        {"settings": own, "run": run},
        defines=[
            entry.system,
            changed,
            seed,
            folder_content(needs.encoder),
            *(detector.digests if detector else []),
        ],
        preconditions=_preconditions(detector, settings, texts) if detector else {},
        gpu=settings.uses_gpu,
        load=load,
        keeps_weights=config.keep_weights == "all" or weights_are_read or not needs.encoder,
    )


def _finished_detector(study: Study, name: str) -> FinishedDetector:
    """An experiment learns on the first corpus that it lists, whatever `run_on` says."""
    config = study.config
    if config.has_experiment(name):
        run = run_job(study, name, config.experiment(name).corpora[0], config.seeds_of(name)[0])
        settings = config.settings_of(name)
        assert run.load and isinstance(settings, ArchitectureSettings)
        return FinishedDetector(name, run, run.load.encoder, settings, [])
    folder = find_detector(name)
    shape = Manifest.load(folder).architecture
    digests = [path_digest(folder / file) for file in (MANIFEST, WEIGHTS)]
    encoder = with_revision(shape.encoder, shape.revision)
    return FinishedDetector(name, name, encoder, shape, digests)


def _preconditions(
    detector: FinishedDetector, settings: SystemSettings, corpus: Job
) -> dict[str, dict[str, Any]]:
    """Give what can be checked of a run's detector before any job has trained."""
    module = "propspan.systems.detector.inheriting"
    both = {"name": detector.name, "child": settings}
    inherits = isinstance(settings, ArchitectureSettings)
    scored = {"detector": detector.name, "corpus_folder": corpus}
    if isinstance(detector.source, Job):
        corpora = {"training_folders": _training_corpora(detector.source)}
        planned = {f"{module}:check_planned_parent": both | {"parent": detector.shape}}
        apart = {"propspan.training.run:check_kept_apart": scored | corpora}
        return apart | planned if inherits else apart
    stored = {f"{module}:check_stored_parent": both} if inherits else {}
    return {"propspan.training.run:check_unseen": scored, **stored}


def _training_corpora(model: Job) -> list[Job]:
    """Give the corpora that a model learns from, itself or through the models before it."""
    trainings = (j for j in with_earlier([model]) if j.step in (train.name, train_untuned.name))
    return list(dict.fromkeys(job.arguments["run"]["corpus_folder"] for job in trainings))


def _other_runs(
    study: Study, declared: Mapping[str, OtherRuns], corpus: str, seed: int
) -> dict[str, list[Job]]:
    return {
        key: [
            (training_job if runs.untuned else run_job)(study, name, corpus, seed)
            for name in runs.experiments
        ]
        for key, runs in declared.items()
    }


def _vectors(study: Study, corpus: str, encoder: str, pooling: str) -> JobFile:
    job = encode_pretrained(study, corpus=corpus, encoder=_folder_name(study, encoder))
    return job.file(f"{pooling}.safetensors")


def _folder_name(study: Study, encoder: str) -> str:
    """Give a resolved encoder's short name, or else a digest, since its name may be a path."""
    short = (name for name in study.config.encoders if study.config.encoder(name) == encoder)
    return next(short, digest_of(encoder))


def _frozen_encoders(study: Study) -> dict[str, str]:
    """Give every encoder whose vectors the config could ask for, by its folder's name."""
    config = study.config
    names = {config.settings_of(name).needs().frozen_encoder for name in config.experiments}
    names |= {
        config.encoder(g.mean_vector_of) for g in config.feature_groups.values() if g.mean_vector_of
    }
    return {_folder_name(study, name): name for name in names if name}
