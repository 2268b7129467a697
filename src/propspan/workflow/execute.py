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

from propspan.digests import digest_of, file_digests
from propspan.errors import UserError
from propspan.receipt import Receipt, receipt_path
from propspan.workflow.code import code_digest
from propspan.workflow.gpus import own_gpu

SCRATCH = Path("checkpoints")
LOCKS = Path(".snakemake/job-locks")


def execute(text: str) -> None:
    """A job can outlive the Snakemake that started it, so its successor waits for it."""
    recipe = json.loads(text)
    if recipe["code"] not in (None, code_digest(recipe["function"].partition(":")[0])):
        raise UserError("The code of this job was edited after Snakemake started. Run it again.")
    receipt = Path(receipt_path(recipe["folder"]))
    with FileLock(LOCKS / f"{digest_of(recipe['folder'])}.lock"):
        # Snakemake deletes the receipt before a job, so one that exists is the predecessor's.
        if not (receipt.exists() and _is_receipt_of(text)):
            _run(text)


def _is_receipt_of(text: str) -> bool:
    recipe = json.loads(text)
    receipt = Receipt.of(recipe["folder"])
    return (receipt.recipe, receipt.inputs) == (digest_of(text), _inputs(recipe["needs"]))


def _inputs(folders: list[str]) -> dict[str, str]:
    return {folder: Receipt.of(folder).content for folder in folders}


def _run(text: str) -> None:
    """Call the job's function on a scratch folder, and publish that only when it is whole."""
    recipe = json.loads(text)
    started, commit = time.time(), _commit()
    inputs = _inputs(recipe["needs"])

    # Snakemake knows nothing of this folder, so a checkpoint in it outlives a killed job.
    scratch = SCRATCH / recipe["folder"] / digest_of([text, inputs])
    for outdated in set(scratch.parent.glob("*")) - {scratch}:
        shutil.rmtree(outdated)
    if scratch.exists() and not _has_checkpoint(scratch):
        shutil.rmtree(scratch)
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        validate_call(pkgutil.resolve_name(recipe["function"]))(scratch, **recipe["arguments"])
    except BaseException:
        if not _has_checkpoint(scratch):
            shutil.rmtree(scratch)
        raise

    receipt = Receipt(
        recipe=digest_of(text),
        content=digest_of(file_digests(scratch)),
        inputs=inputs,
        commit=commit,
        started=started,
        finished=time.time(),
    )
    shutil.rmtree(recipe["folder"], ignore_errors=True)  # what a predecessor may have left
    _publish(scratch, Path(recipe["publish_in"]))
    receipt.save(recipe["folder"])


def _has_checkpoint(scratch: Path) -> bool:
    return (scratch / "checkpoint.pt").exists()


def _publish(scratch: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # Hidden files are no result: a library that was killed in mid-write leaves such a one.
    for entry in scratch.glob("[!.]*"):
        shutil.move(entry, folder / entry.name)
    shutil.rmtree(scratch.parent)


def _commit() -> str | None:
    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    if not shutil.which("git") or not (commit := git("rev-parse", "--verify", "--quiet", "HEAD")):
        return None
    changes = git("status", "--porcelain", "--", ".", ":!results", ":!dvc.lock")
    return f"{commit}-dirty" if changes else commit


if __name__ == "__main__":
    try:
        with own_gpu(LOCKS) if sys.argv[1:] not in ([], ["0"]) else nullcontext():
            execute(sys.stdin.read().strip())
    except (UserError, OSError) as error:
        sys.exit(f"\nError: {error}\n")
