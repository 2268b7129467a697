"""From the published files to corpora, news and lexicons."""

from propspan.core.errors import UserError
from propspan.data.sources.catalog import CATALOG
from propspan.workflow.job import Job
from propspan.workflow.step import Study, folder_content, step


@step("data/{study}/sources/{source}", local=True, priority=100)
def fetch_source(study: Study, *, source: str) -> Job:
    """Download one source and verify it, or copy it from `local_sources`."""
    if not study.config.local_sources:
        return Job(
            "propspan.data.sources.fetch:download_source",
            {"name": source},
            defines=CATALOG[source].checksum,
            pinned=True,
        )
    folder = study.config.local_sources / source
    if not folder.is_dir():
        raise UserError(f"local_sources: {folder} is not a folder")
    return Job(
        "propspan.data.sources.fetch:copy_source",
        {"folder": folder},
        defines=folder_content(folder),
        pinned=True,
    )


@step("data/{study}/submission-sources/{source}", local=True, priority=100)
def fetch_submission_source(study: Study, *, source: str) -> Job:
    """Fetch test articles without labels, if they can be had. No score depends on them."""
    folder = study.config.local_sources and study.config.local_sources / source
    return Job(
        "propspan.workflow.submissions:fetch_if_possible",
        {"name": source, "folder": folder},
        defines=folder_content(folder) if folder else CATALOG[source].checksum,
        pinned=True,
        optional=True,
    )


@step("data/{study}/corpora/{corpus}", priority=50)
def build_corpus(study: Study, *, corpus: str) -> Job:
    """Read one published corpus, split it, and drop leaks between its splits."""
    settings = study.config.corpora[corpus]
    unlabelled = settings.submission_source
    return Job(
        "propspan.data.corpora.build:build_corpus",
        {
            "folder": fetch_source(study, source=settings.source),
            "settings": settings.model_copy(update={"submission_source": None}),
            "submission": unlabelled and fetch_submission_source(study, source=unlabelled),
        },
        defines=[
            settings.format,
            settings.validation_share,
            *filter(None, [settings.training_articles]),
        ],
    )


@step("data/{study}/own-corpora/{corpus}", priority=50)
def build_own_corpus(study: Study, *, corpus: str) -> Job:
    """Read one of `own_corpora`, into a folder that DVC leaves out."""
    settings = study.config.own_corpora[corpus]
    return Job(
        "propspan.data.corpora.own.build:build_own_corpus",
        {"settings": settings},
        defines=[settings.model_dump(exclude={"folder"}), folder_content(settings.folder)],
    )


@step("data/{study}/news", priority=50)
def build_news(study: Study) -> Job:
    """Read the unlabelled news."""
    news = study.config.news
    return Job(
        "propspan.data.corpora.news:build_news",
        {
            "folders": [fetch_source(study, source=name) for name in news.sources],
            "articles": news.articles,
            "lone_sentences": news.lone_sentences,
        },
        defines=[news.articles, news.lone_sentences] if news.lone_sentences else news.articles,
    )


@step("data/{study}/sober-prose", priority=50)
def build_sober_prose(study: Study) -> Job:
    """Read the prose in which a detector learns to find nothing."""
    return Job(
        "propspan.data.corpora.gum:build_sober_prose", {"folder": fetch_source(study, source="gum")}
    )


@step("data/{study}/translations", priority=50)
def build_translations(study: Study) -> Job:
    """Read the parallel news, and split it by article."""
    settings = study.config.translations
    return Job(
        "propspan.data.corpora.translations:build_translations",
        {"folder": fetch_source(study, source=settings.source), "articles": settings.articles},
        defines=settings.articles,
    )


@step("data/{study}/lexicons/{lexicon}", priority=50)
def build_lexicon(study: Study, *, lexicon: str) -> Job:
    """Read one lexicon from its publisher's format, and check its number of rows."""
    settings, is_local = study.config.lexicons[lexicon], study.config.local_sources
    return Job(
        "propspan.data.lexicons.build:build_lexicon",
        {
            "format": settings.format,
            "folders": [fetch_source(study, source=name) for name in settings.sources],
            "rows": [None if is_local else CATALOG[name].rows for name in settings.sources],
        },
        defines=settings.format,
    )


CORPUS_STEPS = (build_corpus, build_own_corpus, build_news, build_sober_prose, build_translations)


def corpus_job(study: Study, corpus: str) -> Job:
    """Give the job that builds a corpus, whether a published one or the user's own."""
    build = build_own_corpus if corpus in study.config.own_corpora else build_corpus
    return build(study, corpus=corpus)
