"""Runs one job from its recipe: `python -m propspan.workflow.execute [GPUS] < RECIPE`."""

import json
import pkgutil
import shutil
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path

from filelock import FileLock
from pydantic import validate_call

from propspan.core.allocator import keep_freed_memory
from propspan.core.code import code_digest
from propspan.core.digests import digest_of, file_digests
from propspan.core.errors import UserError
from propspan.core.receipt import Receipt
from propspan.workflow.gpus import own_gpu
from propspan.workflow.scratch import Scratch

LOCKS = Path(".snakemake/job-locks")


def execute(text: str) -> None:
    """Call the job's function on a scratch folder, and publish that only when it is whole."""
    recipe = json.loads(text)
    if recipe["code"] not in (None, code_digest(recipe["function"].partition(":")[0])):
        raise UserError("The code of this job was edited after Snakemake started. Run it again.")
    # A job can outlive the Snakemake that started it. Its successor then waits for its result.
    with FileLock(LOCKS / f"{digest_of(recipe['folder'])}.lock"):
        started, commit = time.time(), _commit()
        inputs = {folder: Receipt.of(folder).content for folder in recipe["needs"]}
        scratch = Scratch(recipe["folder"], key=digest_of([text, inputs]))
        if not scratch.is_finished:
            function = validate_call(pkgutil.resolve_name(recipe["function"]))
            try:
                function(scratch.path, **recipe["arguments"])
            except BaseException:
                scratch.clear_unless_useful()
                raise
            receipt = Receipt(
                recipe=digest_of(text),
                content=digest_of(file_digests(scratch.path)),
                inputs=inputs,
                commit=commit,
                started=started,
                finished=time.time(),
            )
            scratch.finish(receipt)
        scratch.publish(recipe["folder"], recipe["publish_in"])


def _commit() -> str | None:
    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    if not shutil.which("git") or not (commit := git("rev-parse", "--verify", "--quiet", "HEAD")):
        return None
    changes = git("status", "--porcelain", "--", ".", ":!results", ":!dvc.lock")
    return f"{commit}-dirty" if changes else commit


if __name__ == "__main__":
    keep_freed_memory()
    try:
        with own_gpu(LOCKS) if sys.argv[1:] not in ([], ["0"]) else nullcontext():
            execute(sys.stdin.read().strip())
    except (UserError, OSError) as error:
        sys.exit(f"\nError: {error}\n")
