"""Test articles without labels. They only give submission files, so a study can do without."""

from pathlib import Path

from propspan.core.errors import UserError
from propspan.data.sources.fetch import copy_source, download_source


def fetch_if_possible(output: Path, name: str, folder: Path | None) -> None:
    """Fetch the source from the catalog or a local folder, or leave `output` empty and say why."""
    try:
        if folder:
            copy_source(output, folder)
        else:
            download_source(output, name)
    except (UserError, FileNotFoundError) as error:
        print(f"{error}\nThe study goes on, and writes no submission files.")
        print("To try again, add `-R fetch_submission_source`.")
