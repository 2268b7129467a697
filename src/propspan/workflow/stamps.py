"""How Snakemake learns from the receipts which jobs to run.

Snakemake goes by file times. So each job's declared output is an empty stamp beside its folder,
and its first input is its recipe. A finished job's stamp is made no older than its inputs, and an
unfinished job's recipe is written anew. Stamps can be made again at any time, and Snakemake never
deletes a result, since it knows of none.
"""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from propspan.core.digests import digest_of
from propspan.workflow.job import Job, with_earlier

SUFFIX = ".done"
RECIPES = Path(".snakemake/recipes")


def stamp_of(job: Job) -> str:
    """Give the file by which Snakemake knows the job."""
    return job.folder + SUFFIX


def stamp_finished(jobs: Iterable[Job]) -> None:
    """Make finished jobs look finished, whatever a checkout or a copy did to the files' times."""
    for job in with_earlier(list(jobs)):
        if job.is_finished:
            stamp = Path(stamp_of(job))
            if not stamp.exists():
                stamp.touch()
            newest = max(Path(stamp_of(each)).stat().st_mtime_ns for each in (job, *job.needs))
            exported = list(map(Path, job.exports.values()))
            for output in (stamp, *exported, *(f for path in exported for f in path.glob("*"))):
                if output.stat().st_mtime_ns < newest:
                    os.utime(output, ns=(newest, newest))


def recipe_path(job: Job, dry_run: bool) -> str:
    """Name a recipe by its content, so that a second Snakemake disturbs no running job."""
    name = "dry-run" if dry_run else digest_of(job.recipe.model_dump())
    return str(RECIPES / job.folder / f"{name}.json")


def write_recipe(job: Job, file: str, forced: bool) -> None:
    """Write the recipe with the time in it, because Snakemake skips an input that is unchanged."""
    path = Path(file)
    path.parent.mkdir(parents=True, exist_ok=True)
    recipe = job.recipe.model_copy(update={"forced": forced, "planned": time.time()})
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_text(recipe.model_dump_json(), "utf-8")
    partial.replace(path)
