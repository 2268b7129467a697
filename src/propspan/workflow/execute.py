"""Runs one job: `python -m propspan.workflow.execute RECIPE [GPUS]`."""

import os
import pkgutil
import sys
import time
from contextlib import nullcontext
from pathlib import Path

from filelock import FileLock
from pydantic import validate_call

from propspan.core.allocator import keep_freed_memory
from propspan.core.code import module_digests
from propspan.core.digests import digest_of, file_digests
from propspan.core.errors import UserError
from propspan.core.receipt import SUBJECT, Receipt
from propspan.workflow.gpus import own_gpu
from propspan.workflow.provenance import encoder_commits, git_commit, library_versions
from propspan.workflow.publishing import Scratch, export
from propspan.workflow.recipe import Recipe

LOCKS = Path(".snakemake/job-locks")
WEIGHTS = "model.safetensors"


def execute(recipe: Recipe) -> None:
    """Bring a job's folder up to date, and copy out what belongs in git.

    Snakemake starts every job that follows one that ran. If that one wrote the same files as
    before, there is nothing to do, and hours of training are saved.
    """
    if recipe.code and recipe.code != module_digests(recipe.function.partition(":")[0]):
        raise UserError("The code of this job was edited after Snakemake started. Run it again.")
    # A job can outlive the Snakemake that started it. Its successor then waits for its result.
    with FileLock(LOCKS / f"{digest_of(recipe.folder)}.lock"):
        if recipe.forced or recipe.cause_to_run():
            key = [recipe.definition, recipe.arguments, recipe.code, recipe.input_digests()]
            scratch = Scratch(recipe.folder, digest_of([*key, recipe.keeps_weights]))
            if not scratch.is_finished:
                scratch.finish(_run(recipe, scratch))
            scratch.publish()
        else:
            print(f"{recipe.folder} stays, since what it reads came out the same.")
        export(recipe.folder, recipe.exports)


def _run(recipe: Recipe, scratch: Scratch) -> Receipt:
    started, commit = time.time(), git_commit()
    function = validate_call(pkgutil.resolve_name(recipe.function))
    try:
        function(scratch.path, **recipe.arguments)
    except BaseException:
        scratch.clear_unless_useful()
        raise
    if recipe.subject:
        (scratch.path / SUBJECT).write_text(f"{recipe.subject}\n")
    # The digest covers the weights, so that later jobs need not rerun when they are kept after all.
    files = file_digests(scratch.path)
    content, weights_dropped = digest_of(files), WEIGHTS in files and not recipe.keeps_weights
    if weights_dropped:
        (scratch.path / WEIGHTS).unlink()
        del files[WEIGHTS]
    return Receipt(
        definition=recipe.definition,
        arguments=recipe.arguments,
        code=recipe.code,
        inputs=recipe.input_digests(),
        content=content,
        files=list(files),
        weights_dropped=weights_dropped,
        commit=commit,
        libraries=library_versions(),
        encoders=encoder_commits(recipe.encoders),
        started=started,
        finished=time.time(),
    )


def main(recipe_file: str, gpus: str = "0") -> None:
    """Set the process up for training, and run the job with a GPU of its own if it takes one."""
    keep_freed_memory()
    # Threads that spin while they wait slow a training threefold beside any other busy process.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        with own_gpu(LOCKS) if int(gpus) else nullcontext():
            execute(Recipe.model_validate_json(Path(recipe_file).read_bytes()))
    except (UserError, OSError) as error:
        sys.exit(f"\nError: {error}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
