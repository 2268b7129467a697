"""The jobs that lead from the sources to a run's predictions."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from propspan.core.digests import digest_of, file_digests
from propspan.core.errors import UserError
from propspan.data.sources.catalog import CATALOG
from propspan.workflow.config import Config, has_module
from propspan.workflow.job import Job
from propspan.workflow.layout import Layout

FeatureFile = tuple[Job, str]
"""A job and the name of a file that it writes."""


class Runs:
    """Each method gives one kind of job, and first adds to `jobs` all that the job needs."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.layout = Layout(config.study)
        self.jobs: dict[str, Job] = {}

    def under(self, *patterns: str) -> list[Job]:
        """The jobs whose folders fit one of the layout's patterns."""
        fits = re.compile("|".join(re.sub(r"\{\w+\}", "[^/]+", pattern) for pattern in patterns))
        return [job for folder, job in self.jobs.items() if fits.fullmatch(folder)]

    def source(self, name: str) -> Job:
        folder = self.layout.source.format(source=name)
        if self.config.local_sources:
            local = self.config.local_sources / name
            if not local.is_dir():
                raise UserError(f"local_sources: {local} is not a folder")
            function, arguments = "copy_source", {"folder": str(local)}
            content = digest_if_folder(str(local))
        else:
            function, arguments = "download_source", {"name": name}
            content = {name: CATALOG[name].checksum}
        function = f"propspan.data.sources.fetch:{function}"
        return self._add(Job(folder, function, arguments, outside=content, pinned=True))

    def corpus(self, name: str) -> Job:
        folder = self.layout.corpus.format(corpus=name)
        if own := self.config.own_corpora.get(name):
            function, content = (
                "propspan.data.corpora.own.build:build_own_corpus",
                digest_if_folder(str(own.folder)),
            )
            return self._add(Job(folder, function, {"settings": own}, outside=content))
        settings = self.config.corpora[name]
        sources = [self.source(settings.source)]
        arguments = {"folder": sources[0].folder, "settings": settings}
        if settings.submission_source:
            sources.append(self.source(settings.submission_source))
            arguments["submission"] = sources[1].folder
        return self._add(
            Job(folder, "propspan.data.corpora.build:build_corpus", arguments, sources)
        )

    def lexicon(self, name: str) -> Job:
        settings = self.config.lexicons[name]
        sources = [self.source(source) for source in settings.sources]
        rows = [None if self.config.local_sources else CATALOG[s].rows for s in settings.sources]
        arguments = {"format": settings.format, "folders": folders_of(sources), "rows": rows}
        folder = self.layout.lexicon.format(lexicon=name)
        return self._add(
            Job(folder, "propspan.data.lexicons.build:build_lexicon", arguments, sources)
        )

    def features(self, corpus: str, group_name: str) -> Iterator[FeatureFile]:
        group, texts = self.config.feature_groups[group_name], self.corpus(corpus)
        for name in group.lexicons:
            lexicon = self.lexicon(name)
            job = Job(
                self.layout.lexicon_features.format(corpus=corpus, lexicon=name),
                "propspan.data.features.lexical:lexicon_features",
                {"corpus": texts.folder, "lexicon": lexicon.folder},
                [texts, lexicon],
            )
            yield self._add(job), "features"
        if group.surface:
            folder = self.layout.surface_features.format(corpus=corpus)
            function = "propspan.data.features.surface:surface_features"
            yield self._add(Job(folder, function, {"corpus": texts.folder}, [texts])), "features"
        if group.mean_vector_of:
            yield self.pretrained_vectors(corpus, group.mean_vector_of), "mean"
        for experiment in group.classifiers:
            yield self.fine_tuned_vectors(corpus, experiment), "cls"

    def pretrained_vectors(self, corpus: str, encoder: str) -> Job:
        texts, name = self.corpus(corpus), self._encoder(encoder)
        folder_name = encoder if encoder in self.config.encoders else digest_of(encoder)
        job = Job(
            self.layout.pretrained_vectors.format(corpus=corpus, encoder=folder_name),
            "propspan.training.vectors:pretrained_vectors",
            {"corpus": texts.folder, "encoder": name},
            [texts],
            digest_if_folder(name),
        )
        return self._add(job)

    def fine_tuned_vectors(self, corpus: str, experiment: str) -> Job:
        entry, texts = self.config.experiments[experiment], self.corpus(corpus)
        run = self.first_run(experiment, entry.corpora[0])
        encoder = self._encoder(entry.settings.encoder)
        job = Job(
            self.layout.fine_tuned_vectors.format(corpus=corpus, experiment=experiment),
            "propspan.training.vectors:fine_tuned_vectors",
            {"corpus": texts.folder, "encoder": encoder, "run": run.folder},
            [texts, run],
        )
        return self._add(job)

    def run(self, experiment: str, corpus: str, seed: int) -> Job:
        folder = self.layout.run.format(experiment=experiment, corpus=corpus, seed=seed)
        if folder in self.jobs:
            return self.jobs[folder]
        entry, texts = self.config.experiments[experiment], self.corpus(corpus)
        settings = entry.settings.model_dump()
        groups, frozen = settings.get("features", []), settings.get("frozen_encoder")
        features = [file for group in groups for file in self.features(corpus, group)]
        vectors = [(self.pretrained_vectors(corpus, frozen), "cls")] if frozen else []
        for key in settings.keys() & {"encoder", "frozen_encoder"}:
            settings[key] = self._encoder(settings[key])
        run = {
            "name": f"{experiment}/{corpus}/seed-{seed}",
            "seed": seed,
            "corpus_folder": texts.folder,
            "feature_files": paths_of(features),
            "vector_files": paths_of(vectors),
        }
        needs = [texts, *(job for job, _ in features + vectors)]
        if teachers := settings.get("teachers"):
            needs.append(silver := self.silver(teachers, corpus))
            run["silver_folder"] = silver.folder
        if members := [self.run(name, corpus, seed) for name in settings.get("members", [])]:
            needs += members
            run["others"] = {"members": folders_of(members)}
        if proposers := [self.training(n, corpus, seed) for n in settings.get("proposers", [])]:
            needs += proposers
            run["others"] = {"proposers": folders_of(proposers)}

        system = f"propspan.systems.{entry.system}"
        arguments: dict[str, Any] = {"settings": settings, "run": run}
        outside = digest_if_folder(settings.get("encoder"))
        if not has_module(entry.system, "tuning"):
            return self._add(Job(folder, f"{system}.model:train", arguments, needs, outside))
        # Tuning uses the scorers, so it is a job of its own: an edit to them must train nothing.
        trained = Job(
            self.layout.untuned.format(experiment=experiment, corpus=corpus, seed=seed),
            f"{system}.model:train",
            {"settings": {key: settings[key] for key in settings if key != "tuning"}, "run": run},
            needs,
            outside,
        )
        arguments["trained"] = self._add(trained).folder
        named = settings["tuning"].get("proposer")
        proposers = [self.run(named, corpus, seed)] if named else []
        arguments["run"] = run | {"others": {"tuning.proposer": folders_of(proposers)}}
        needs = [trained, *needs, *proposers]
        return self._add(Job(folder, f"{system}.tuning:tune", arguments, needs))

    def training(self, experiment: str, corpus: str, seed: int) -> Job:
        """The job that makes a run's weights: the run's own, unless its system tunes."""
        run = self.run(experiment, corpus, seed)
        return self.jobs.get(run.arguments.get("trained", ""), run)

    def first_run(self, experiment: str, corpus: str) -> Job:
        return self.run(experiment, corpus, self.config.seeds_of(experiment)[0])

    def news(self) -> Job:
        sources = [self.source(name) for name in self.config.news.sources]
        arguments = {"folders": folders_of(sources), "articles": self.config.news.articles}
        function = "propspan.data.corpora.news:build_news"
        return self._add(Job(self.layout.news, function, arguments, sources))

    def silver(self, teachers: list[str], corpus: str) -> Job:
        """The news after each teacher has had its turn.

        Teachers learn on their student's corpus, because the corpora share articles.
        """
        *earlier, name = teachers
        news = self.silver(earlier, corpus) if earlier else self.news()
        teacher = self.training(name, corpus, self.config.seeds_of(name)[0])
        job = Job(
            self.layout.silver.format(teachers="-then-".join(teachers), corpus=corpus),
            f"propspan.systems.{self.config.experiments[name].system}.teaching:teach",
            {key: teacher.arguments[key] for key in ("settings", "run")}
            | {"teacher": teacher.folder, "unlabelled": news.folder},
            [teacher, news, *teacher.needs],
        )
        return self._add(job)

    def _add(self, job: Job) -> Job:
        return self.jobs.setdefault(job.folder, job)

    def _encoder(self, name: str) -> str:
        return self.config.encoders.get(name, name)


def folders_of(jobs: list[Job]) -> list[str]:
    return [job.folder for job in jobs]


def paths_of(files: list[FeatureFile]) -> list[str]:
    return [f"{job.folder}/{name}.safetensors" for job, name in files]


@cache
def digest_if_folder(name: str | None) -> dict[str, str]:
    return {name: digest_of(file_digests(Path(name)))} if name and Path(name).is_dir() else {}
