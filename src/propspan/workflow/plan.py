"""Every job of a study, derived from its config: the runs, and those that report on them."""

import os
from pathlib import Path

from propspan.core.digests import digest_of, file_digests
from propspan.core.errors import UserError
from propspan.workflow.collections import collection_jobs
from propspan.workflow.config import Config
from propspan.workflow.job import Job
from propspan.workflow.layout import Layout
from propspan.workflow.runs import Runs, folders_of, paths_of
from propspan.workflow.state import is_finished


class Plan(Runs):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        runs = [
            (name, corpus, seed)
            for name in config.selected
            for corpus in config.corpora_of(name)
            for seed in config.seeds_of(name)
        ]
        left_out = [run for run in runs if config.finished_only and not is_finished(self.run(*run))]
        if left_out == runs:
            raise UserError("finished_only: no run of this study has finished")
        self.scores = [self.score(*run) for run in runs if run not in left_out]
        first_runs = [
            run[:2] for run in runs if run[2] == config.seeds_of(run[0])[0] and run not in left_out
        ]

        for name, listing in config.listings.items():
            if (listing.experiment, listing.corpus) in first_runs:
                self.listing(name)
        for name, corpus in first_runs:
            if name in config.error_analysis:
                self.error_analysis(name, corpus)
        for corpus in config.redirected(config.exploration):
            self.exploration(corpus)
        for corpus in config.redirected(config.feature_analysis):
            self.feature_analysis(corpus)
        collected = self.collection(left_out)
        self.report(collected)
        self.tracking(self.tables(collected), first_runs)
        self.study = list(self.jobs.values())
        """All but the releases and the collections, which run only when asked for."""
        for name in config.releases:
            self.release(name)
        for name, collection in config.collections.items():
            self.jobs |= {job.folder: job for job in collection_jobs(name, collection, self.layout)}

    def score(self, experiment: str, corpus: str, seed: int) -> Job:
        needs = {
            "run": self.run(experiment, corpus, seed),
            "training": self.training(experiment, corpus, seed),
            "corpus": self.corpus(corpus),
        }
        description = {
            "experiment": experiment,
            "corpus": corpus,
            "seed": seed,
            "system": self.config.experiments[experiment].system,
            "settings": needs["run"].arguments["settings"],
        }
        job = Job(
            self.layout.score.format(experiment=experiment, corpus=corpus, seed=seed),
            "propspan.reporting.evaluate:evaluate",
            {key: job.folder for key, job in needs.items()} | {"description": description},
            list(needs.values()),
        )
        return self._add(job)

    def listing(self, name: str) -> Job:
        listing = self.config.listings[name]
        needs = self._first_scored(listing.experiment, listing.corpus)
        job = Job(
            self.layout.listing.format(listing=name),
            "propspan.reporting.analysis.listings:list_errors",
            {"listing": listing} | {key: job.folder for key, job in needs.items()},
            list(needs.values()),
        )
        return self._add(job)

    def error_analysis(self, experiment: str, corpus: str) -> Job:
        needs = self._first_scored(experiment, corpus)
        name = needs["run"].arguments["run"]["name"]
        job = Job(
            self.layout.errors.format(experiment=experiment, corpus=corpus),
            "propspan.reporting.analysis.run_errors:analyse_errors",
            {"name": name} | {key: job.folder for key, job in needs.items()},
            list(needs.values()),
            publish_in=self.layout.error_report.format(experiment=experiment, corpus=corpus),
        )
        return self._add(job)

    def exploration(self, corpus: str) -> Job:
        texts = self.corpus(corpus)
        job = Job(
            self.layout.exploration.format(corpus=corpus),
            "propspan.reporting.analysis.exploration:explore",
            {"corpus": texts.folder},
            [texts],
            publish_in=self.layout.exploration_report.format(corpus=corpus),
        )
        return self._add(job)

    def feature_analysis(self, corpus: str) -> Job:
        files = [
            file for group in self.config.feature_groups for file in self.features(corpus, group)
        ]
        texts = self.corpus(corpus)
        job = Job(
            self.layout.feature_analysis.format(corpus=corpus),
            "propspan.reporting.analysis.features:analyse_features",
            {"corpus": texts.folder, "files": paths_of(files)},
            [texts, *(job for job, _ in files)],
            publish_in=self.layout.feature_report.format(corpus=corpus),
        )
        return self._add(job)

    def collection(self, left_out: list[tuple[str, str, int]]) -> Job:
        corpora = [
            job for job in self.under(self.layout.corpus) if not left_out or is_finished(job)
        ]
        job = Job(
            self.layout.collected,
            "propspan.reporting.collect:collect",
            {
                "scores": folders_of(self.scores),
                "corpora": folders_of(corpora),
                "unfinished": left_out,
                "departures": self.config.departures,
            },
            [*self.scores, *corpora],
            publish_in=self.layout.results,
        )
        return self._add(job)

    def tables(self, collection: Job) -> Job:
        job = Job(
            self.layout.tables,
            "propspan.reporting.tables:write_tables",
            {"results": self.layout.results},
            [collection],
            publish_in=f"{self.layout.results}/tables",
        )
        return self._add(job)

    def report(self, collection: Job) -> Job:
        layout = self.layout
        analyses = self.under(layout.exploration, layout.feature_analysis, layout.errors)
        if self.config.finished_only:
            analyses = list(filter(is_finished, analyses))
        others = [Layout(study).results for study in self.config.report_with]
        job = Job(
            layout.report,
            "propspan.reporting.report:write_report",
            {
                "results": layout.results,
                "analyses": [job.publish_in for job in analyses],
                "others": others,
            },
            [collection, *analyses],
            {folder: _digest_without_report(folder) for folder in others},
            publish_in=layout.results,
        )
        return self._add(job)

    def tracking(self, tables: Job, first_runs: list[tuple[str, str]]) -> Job:
        # Only a digest, because the address can hold a password and recipes are kept.
        server = {"server": digest_of(os.environ.get("MLFLOW_TRACKING_URI", ""))}
        detectors = {
            f"propspan-{self.config.study}-{name}": self.first_run(name, corpus)
            for name, corpus in first_runs
            if self.config.experiments[name].system == "detector"
            and corpus == self.config.corpora_of(name)[0]
        }
        job = Job(
            self.layout.tracked,
            "propspan.reporting.tracking.job:mirror_study",
            {
                "results": self.layout.results,
                "detectors": {name: run.folder for name, run in detectors.items()},
            },
            [tables, *detectors.values()],
            server,
        )
        return self._add(job)

    def release(self, name: str) -> Job:
        run, score, _ = self._first_scored(self.config.releases[name], "ptc").values()
        job = Job(
            self.layout.release.format(release=name),
            "propspan.reporting.release:pack",
            {"name": name, "run": run.folder, "score": score.folder},
            [run, score],
            publish_in=self.layout.released.format(release=name),
        )
        return self._add(job)

    def _first_scored(self, experiment: str, corpus: str) -> dict[str, Job]:
        seed = self.config.seeds_of(experiment)[0]
        return {
            "run": self.run(experiment, corpus, seed),
            "score": self.score(experiment, corpus, seed),
            "corpus": self.corpus(corpus),
        }


def _digest_without_report(results: str) -> str:
    """Or two studies that report with each other would never be up to date."""
    return digest_of(file_digests(Path(results)) | {"report.html": None})
