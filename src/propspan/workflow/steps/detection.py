"""Running a detector over one of the config's `collections`, in shards."""

import re
from pathlib import Path

from propspan.core.digests import digest_of
from propspan.detector.released import find_detector
from propspan.workflow.job import Job
from propspan.workflow.sharding.files import sources_of
from propspan.workflow.sharding.settings import Collection, Detecting, Splitting
from propspan.workflow.step import Study, folder_content, step
from propspan.workflow.steps.models import run_job


@step("data/{study}/shards/{collection}/articles")
def split_collection(study: Study, *, collection: str) -> Job:
    """Deal a collection's articles out to its shards."""
    settings = study.config.collections[collection]
    return Job(
        "propspan.workflow.sharding.files:split",
        {"settings": settings.part(Splitting)},
        defines=_sizes_and_times(settings),
    )


@step("data/{study}/shards/{collection}/detections/{shard}")
def detect_shard(study: Study, *, collection: str, shard: int) -> Job:
    """Find the propaganda in one shard."""
    settings = study.config.collections[collection]
    own_detector = _run_of_study(study, settings.model)
    return Job(
        "propspan.workflow.sharding.detecting:detect",
        {
            "shard": split_collection(study, collection=collection).file(f"{shard}.jsonl"),
            "settings": settings.part(Detecting),
        },
        defines=[
            None if own_detector else folder_content(find_detector(settings.model)),
            folder_content(settings.encoder),
        ],
        after=[own_detector] if own_detector else [],
        gpu=True,
    )


@step("data/{study}/detections/{collection}")
def join_shards(study: Study, *, collection: str) -> Job:
    """Put the shards' results back in the articles' order."""
    shards = range(study.config.collections[collection].shards)
    return Job(
        "propspan.workflow.sharding.files:join",
        {
            "articles": split_collection(study, collection=collection),
            "shards": [detect_shard(study, collection=collection, shard=n) for n in shards],
        },
    )


def _run_of_study(study: Study, model: str) -> Job | None:
    """Give the job that trains the model, if the folder is one of this study's runs."""
    models = re.escape(Path("models", study.config.study).resolve().as_posix())
    parts = re.fullmatch(rf"{models}/([^/]+)/([^/]+)/seed-(\d+)", Path(model).resolve().as_posix())
    if not parts or parts[1] not in study.config.experiments:
        return None
    if parts[2] not in study.config.corpora_of(parts[1]):
        return None
    return run_job(study, parts[1], parts[2], int(parts[3]))


def _sizes_and_times(collection: Collection) -> str:
    """Digest the inputs without reading them, which at every start would take too long."""
    faults: list[str] = []
    paths = (source.path for source in sources_of(collection, faults.append))
    found = ((str(path), path.stat()) for path in paths if path and path.exists())
    return digest_of([[(name, s.st_size, s.st_mtime_ns) for name, s in found], faults])
