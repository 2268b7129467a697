"""What a receipt says of the software that ran a job."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from propspan.core.hub import split_revision

LIBRARIES = {
    "numpy": "numpy",
    "sklearn": "scikit-learn",
    "tokenizers": "tokenizers",
    "torch": "torch",
    "torchcrf": "pytorch-crf",
    "transformers": "transformers",
}
"""The libraries that can change a score, by the name of their module."""


def git_commit() -> str | None:
    """Give the current commit, with "-dirty" if anything but results has changed."""

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    if not shutil.which("git") or not (commit := git("rev-parse", "--verify", "--quiet", "HEAD")):
        return None
    changes = git("status", "--porcelain", "--", ".", ":!results", ":!dvc.lock", ":!*.dvc")
    return f"{commit}-dirty" if changes else commit


def library_versions() -> dict[str, str]:
    """Give the versions of those libraries that this process has imported."""
    return {name: version(name) for module, name in LIBRARIES.items() if module in sys.modules}


def encoder_commits(encoders: Iterable[str]) -> dict[str, str]:
    """Give the commit that each name led to, which loading has just written into the cache."""
    commits = {}
    for name, revision in map(split_revision, encoders):
        if not Path(name).is_dir():
            from huggingface_hub import try_to_load_from_cache

            path = try_to_load_from_cache(name, "config.json", revision=revision)
            if isinstance(path, str):
                commits[name] = Path(path).parent.name
    return commits
