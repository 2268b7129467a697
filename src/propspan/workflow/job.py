"""A job: a function of the package, its arguments, and the jobs whose folders it reads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic_core import to_jsonable_python

from propspan.core.code import code_digest
from propspan.core.digests import digest_of


@dataclass(frozen=True, eq=False)
class Job:
    folder: str
    """Where its files go. Its receipt lies beside this folder."""
    function: str
    """As "module:name". It takes a folder to write in, then the arguments."""
    arguments: dict[str, Any]
    needs: Sequence["Job"] = ()
    outside: dict[str, str] = field(default_factory=dict)
    """Digests of what it reads that no job makes, such as an encoder in a folder."""
    publish_in: str | None = None
    """For files that belong in git: they go here, and only the receipt stays with the data."""
    pinned: bool = False
    """Whether a checksum fixes its result, so that a change to its code cannot matter."""

    @cached_property
    def recipe(self) -> str:
        """All that decides the job's result. Snakemake reruns the job when this changes."""
        recipe = {
            "function": self.function,
            "arguments": to_jsonable_python(self.arguments),
            "folder": self.folder,
            "publish_in": self.publish_in or self.folder,
            "needs": sorted({job.folder for job in self.needs}),
            "code": None if self.pinned else code_digest(self.function.partition(":")[0]),
            "upstream": digest_of([sorted({job.digest for job in self.needs}), self.outside]),
        }
        return json.dumps(recipe)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.recipe)
