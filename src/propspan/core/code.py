"""A digest of the code that a job runs. Snakemake cannot see imports, so we follow them."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from propspan.core.digests import digest_of

PACKAGE = Path(__file__).parents[1]


def code_digest(module: str) -> str:
    """Give one digest of a module and of all of the package that it imports."""
    return digest_of(module_digests(module))


@cache
def module_digests(module: str) -> dict[str, str]:
    """Give a digest of a module and of each module of the package that it imports, in turn.

    They are digests of syntax trees, so layout, comments and docstrings do not change them.
    """
    digests, waiting = {}, [module]
    while waiting:
        name = waiting.pop()
        if name not in digests and (path := source_of(name)):
            digests[name], imported = _read(path)
            waiting += imported
    return dict(sorted(digests.items()))


def source_of(module: str) -> Path | None:
    """Give the file of one of this package's modules, found without importing anything."""
    package, *parts = module.split(".")
    if package != PACKAGE.name:
        return None
    base = PACKAGE.joinpath(*parts)
    return next(filter(Path.is_file, (base / "__init__.py", base.with_suffix(".py"))), None)


@cache
def _read(path: Path) -> tuple[str, list[str]]:
    tree = ast.parse(path.read_bytes())
    nodes = list(ast.walk(tree))
    # A data file beside a module is part of it if the module names it.
    named = {node.value for node in nodes if isinstance(node, ast.Constant)}
    data = [
        file.read_text("utf-8") for file in sorted(path.parent.glob("*.*")) if file.name in named
    ]
    return digest_of([_outline(tree), data]), [name for node in nodes for name in _imports(node)]


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _outline(node: object) -> object:
    """Give the tree as plain data, without empty fields, since each Python version adds some."""
    if isinstance(node, list):
        return [_outline(child) for child in node if not _is_docstring(child)]
    if isinstance(node, ast.AST):
        fields = {name: value for name, value in ast.iter_fields(node) if value not in (None, [])}
        return [type(node).__name__, {name: _outline(value) for name, value in fields.items()}]
    return repr(node)


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
