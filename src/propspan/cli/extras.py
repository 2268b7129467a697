"""Some commands need more than analysts install."""

from importlib.util import find_spec

from propspan.core.errors import UserError


def require_pipeline(module: str) -> None:
    """Fail with the remedy if a module of the `pipeline` extra is missing."""
    if not find_spec(module):
        raise UserError(f"{module} is not installed. Install propspan with its `pipeline` extra.")
