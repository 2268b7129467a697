from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from propspan import Detector
from propspan.detector.runtime.threads import map_on_cores


@pytest.fixture(autouse=True)
def two_cores():
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(before)


def test_each_worker_has_one_core_and_the_caller_keeps_its_own():
    def state(number):
        return number, torch.get_num_threads(), torch.is_grad_enabled()

    assert list(map_on_cores(state, range(20))) == [(n, 1, False) for n in range(20)]
    assert list(map_on_cores(state, range(2))) == [(n, 2, False) for n in range(2)]
    for _ in map_on_cores(state, range(8)):
        with ThreadPoolExecutor(1) as meanwhile:
            assert meanwhile.submit(torch.get_num_threads).result() == torch.get_num_threads() == 2


def test_an_error_stops_the_work_soon():
    started = []
    with pytest.raises(ZeroDivisionError):
        list(map_on_cores(lambda n: started.append(n) or 1 / n, range(1000)))
    assert len(started) < 10


def test_the_cores_do_not_change_a_result(mirror, overfitted):
    detector, texts = Detector.load("fast"), [d.text for d in overfitted.run.corpus.train]
    texts += [text[:-40] for text in texts]
    together = [(found.spans, found.sentences) for found in detector.detect_all(texts, 0)]
    assert [(d.spans, d.sentences) for d in (detector.detect(t, 0) for t in texts)] == together
