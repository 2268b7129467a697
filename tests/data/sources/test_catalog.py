from pathlib import Path

import pytest

from propspan.data.sources.catalog import CATALOG
from propspan.data.sources.download import download

MEMBERS = {
    "ptc": 450,
    "ptc-test": 91,
    "nlp4if": 903,
    "essays": 180,
    "ntrex": 8,
    "gum": 90,
    "allsides": 6049,
}
ONLY_IN_THE_FULL_STUDY = {"ptc-test", "depechemood-plus", "imageability-predicted"}


@pytest.mark.parametrize("name", CATALOG)
def test_the_real_source_has_its_checksum(name, mirror, tmp_path):
    if name in ONLY_IN_THE_FULL_STUDY and not (mirror / CATALOG[name].file).exists():
        pytest.skip(f"the mirror lacks {name}")
    download(tmp_path, CATALOG[name])
    assert sum(path.is_file() for path in tmp_path.rglob("*")) == MEMBERS.get(name, 1)


def test_the_manual_gives_every_file_name_for_a_mirror():
    manual = (Path(__file__).parents[3] / "docs/data.md").read_text(encoding="utf-8")
    assert [name for name, source in CATALOG.items() if f"`{source.file}`" not in manual] == []
