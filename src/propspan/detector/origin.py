"""Where a detector was loaded from, which is all that its pickle holds.

Weights packed as 8-bit integers cannot be pickled, and any weights are slow to send. So a worker
process loads the same files again, and checks that they are still the same model.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from propspan.core.errors import UserError
from propspan.detector.model import Model


@dataclass(frozen=True)
class ModelOrigin:
    """How to load a model again, from any working directory."""

    folder: Path
    encoder: Path | None
    device: str | None
    precision: str | None
    digest: str

    @classmethod
    def of(
        cls,
        model: Model,
        folder: Path,
        encoder: str | Path | None,
        device: str | None,
        precision: str | None,
    ) -> Self:
        """The origin of a model that has just been loaded with these arguments."""
        # The manifest's own encoder may be a relative folder too.
        local = Path(encoder or model.manifest.architecture.encoder)
        absolute = local.resolve() if local.is_dir() else None
        return cls(folder.resolve(), absolute, device, precision, model.digest)


# A pool of workers pickles the detector anew with each task.
@lru_cache(maxsize=1)
def load_again(origin: ModelOrigin) -> Model:
    """The model that a pickled detector had."""
    if not origin.folder.is_dir():
        raise UserError(f"This detector was pickled with the model in {origin.folder}, now gone")
    model = Model.load(origin.folder, origin.encoder, origin.device, origin.precision)
    if model.digest != origin.digest:
        raise UserError(
            f"The model in {origin.folder} has changed since this detector was pickled. "
            "Load it anew with `Detector.load`."
        )
    return model
