"""Fill the pages' templates. They escape every value, so users' text can only be text."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from propspan.detector.outputs.display import CAVEAT, counted, one_line
from propspan.detector.outputs.page.marking import direction_of
from propspan.detector.outputs.page.theme import GENERATOR, asset

FOLDER = Path(__file__).parent
# They share one scope, and the last one starts the view.
SCRIPTS = ("dom", "address", "articles", "copying", "card", "filters", "list", "view")


@cache
def template(name: str, folder: Path = FOLDER) -> Template:
    """The template of that name. One in another folder can extend those of this one."""
    environment = Environment(
        loader=FileSystemLoader([folder, FOLDER]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(asset=asset, caveat=CAVEAT, generator=GENERATOR)
    environment.filters.update(
        counted=counted, direction=direction_of, one_line=one_line, script_hash=_script_hash
    )
    return environment.get_template(name)


def view_script() -> str:
    """The script of the highlighted view."""
    return "\n".join(asset(f"scripts/{name}.js") for name in SCRIPTS)


def _script_hash(script: str) -> str:
    """How a content security policy names the one script that may run."""
    return f"sha256-{b64encode(sha256(script.encode()).digest()).decode()}"
