"""Find a detector's folder, which may be that of a model in the package."""

from pathlib import Path

from propspan.core.errors import UserError

MANIFEST = "detector.json"
RELEASED = Path(__file__).with_name("models")


def find_detector(model: str | Path) -> Path:
    """The folder of a released model's name, or else the folder that was given."""
    released = {path.parent.name: path.parent for path in RELEASED.glob(f"*/{MANIFEST}")}
    folder = released.get(model, Path(model)) if isinstance(model, str) else model
    if not (folder / MANIFEST).is_file():
        names = ", ".join(sorted(released))
        raise UserError(f"{model} is no released model ({names}) and no folder with a {MANIFEST}")
    return folder
