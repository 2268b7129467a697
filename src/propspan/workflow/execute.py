"""Runs one job from its recipe: `python -m propspan.workflow.execute < RECIPE`."""

import json
import pkgutil
import shutil
import subprocess
import sys
import time
from pathlib import Path

from pydantic import validate_call

from propspan.digests import digest_of, file_digests
from propspan.errors import UserError
from propspan.receipt import Receipt, receipt_path
from propspan.workflow.code import code_digest

SCRATCH = Path("checkpoints")


def execute(text: str) -> None:
    """Call the job's function on a scratch folder, and publish that only when it is whole."""
    recipe = json.loads(text)
    if recipe["code"] not in (None, code_digest(recipe["function"].partition(":")[0])):
        raise UserError("The code of this job was edited after Snakemake started. Run it again.")
    started, commit = time.time(), _commit()
    inputs = {folder: Receipt.of(folder).content for folder in recipe["needs"]}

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
    _publish(scratch, Path(recipe["publish_in"]))
    Path(receipt_path(recipe["folder"])).write_text(receipt.model_dump_json(indent=1), "utf-8")


def _has_checkpoint(scratch: Path) -> bool:
    return (scratch / "checkpoint.pt").exists()


def _publish(scratch: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for entry in scratch.iterdir():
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
        execute(sys.stdin.read().strip())
    except UserError as error:
        sys.exit(f"\nError: {error}\n")
