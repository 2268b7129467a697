"""What a document's reader gives."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Extract:
    """The text that was taken out of a document."""

    text: str
    fields: dict[str, Any] = field(default_factory=dict)
    missing: str | None = None
    """What part of the document could not be read, for the user to hear."""
