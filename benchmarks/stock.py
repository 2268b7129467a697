"""What the released detectors would lose if the fastest stock runtime ran their encoders."""

from collections.abc import Iterator

import torch

from benchmarks import precision
from benchmarks.runtimes import CORES, CTranslate2, stock_folder
from propspan.detector.model import Model

HEADINGS = precision.HEADINGS


def rows() -> Iterator[list[str]]:
    return precision.against_float32({"CTranslate2's int8": in_ctranslate2})


def in_ctranslate2(name: str) -> Model:
    """It gives only its top layer, so a second model of the lower layers gives the middle one."""
    model = precision.load(name)
    network = model.reader.network
    runtimes = [CTranslate2(stock_folder(name, depth)) for depth in (network.middle_layer, None)]
    torch.set_num_threads(CORES)  # Loading them left this thread with one.

    def middle_and_top(ids: list[list[int]], _: int) -> list[torch.Tensor]:
        framed = network.encoder.framed(ids).tolist()
        return [torch.from_numpy(runtime.encode(framed)) for runtime in runtimes]

    network.encoder.middle_and_top = middle_and_top
    return model
