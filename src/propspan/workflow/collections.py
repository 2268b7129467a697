"""The jobs that run a detector over one of the config's `collections`."""

from propspan.core.digests import digest_of
from propspan.detector.manifest import find_detector
from propspan.workflow.job import Job
from propspan.workflow.layout import Layout
from propspan.workflow.runs import digest_if_folder, folders_of
from propspan.workflow.sharding.files import sources_of
from propspan.workflow.sharding.settings import Collection, Detecting, Splitting


def collection_jobs(name: str, collection: Collection, layout: Layout) -> list[Job]:
    articles = Job(
        layout.shards.format(collection=name),
        "propspan.workflow.sharding.files:split",
        {"settings": collection.part(Splitting)},
        outside={"inputs": _stamp(collection)},
    )
    model = digest_if_folder(str(find_detector(collection.model)))
    encoder = digest_if_folder(collection.encoder and str(collection.encoder))
    shards = [
        Job(
            layout.shard_detections.format(collection=name, shard=number),
            "propspan.workflow.sharding.detecting:detect",
            {"shard": f"{articles.folder}/{number}.jsonl", "settings": collection.part(Detecting)},
            [articles],
            # Not by their paths, which change when the project is moved.
            {"model": digest_of([*model.values(), *encoder.values()])},
        )
        for number in range(collection.shards)
    ]
    joined = Job(
        layout.detections.format(collection=name),
        "propspan.workflow.sharding.files:join",
        {"articles": articles.folder, "shards": folders_of(shards)},
        [articles, *shards],
    )
    return [articles, *shards, joined]


def _stamp(collection: Collection) -> str:
    """Sizes and times, because reading such a collection at every start would take too long."""
    faults: list[str] = []
    paths = (source.path for source in sources_of(collection, faults.append))
    found = ((str(path), path.stat()) for path in paths if path and path.exists())
    return digest_of([[(name, s.st_size, s.st_mtime_ns) for name, s in found], faults])
