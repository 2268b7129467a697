import os

import numpy as np
import pytest
from torch import nn

from propspan.core.document import Document
from propspan.data.features.store import write_features
from propspan.data.lexicons.lexicon import Lexicon
from propspan.nn.weights import save_weights


@pytest.mark.parametrize("umask", [0o022, 0o002])
def test_tensor_files_get_the_mode_of_their_neighbours(tmp_path, umask):
    before = os.umask(umask)
    try:
        save_weights(nn.Linear(2, 2), tmp_path)
        write_features(tmp_path / "f", [Document.from_lines("1", "A.")], np.ones((1, 1)), ["a"])
        Lexicon.of({"word": [1.0]}, ["a"]).save(tmp_path)
    finally:
        os.umask(before)
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o666 & ~umask] * 3
