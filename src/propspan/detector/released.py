"""Find a detector's folder, which may be that of a model in the package."""

from pathlib import Path

from propspan.core.errors import UserError

MANIFEST = "detector.json"
RELEASED = Path(__file__).with_name("models")


def released_models() -> dict[str, Path]:
    """The folder of each model in the package, in the order of their names."""
    return {path.parent.name: path.parent for path in sorted(RELEASED.glob(f"*/{MANIFEST}"))}


def find_detector(model: str | Path) -> Path:
    """The folder of a released model's name, or else the folder that was given."""
    released = released_models()
    folder = released.get(model, Path(model)) if isinstance(model, str) else model
    if not (folder / MANIFEST).is_file():
        names = ", ".join(released)
        raise UserError(f"{model} is no released model ({names}) and no folder with a {MANIFEST}")
    return folder
