"""The two jobs that bring a source in: from the catalog, or from a folder such as the sample's."""

import shutil
from pathlib import Path

from propspan.data.sources.catalog import CATALOG
from propspan.data.sources.download import download


def download_source(output: Path, name: str) -> None:
    """Fetch and verify the catalog's source of that name."""
    download(output, CATALOG[name])


def copy_source(output: Path, folder: Path) -> None:
    """Copy a local folder that stands in for a source, without its hidden files."""
    shutil.copytree(folder, output, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
