from types import SimpleNamespace

from propspan.systems.detector import Settings
from propspan.systems.detector.model import train
from propspan.systems.detector.tuning import tune
from support.runs import memorising_run


def overfit(root, encoder):
    run = memorising_run(root / "corpus", articles=3)
    settings = Settings(
        encoder=encoder,
        frozen_layers=1,
        window=64,
        context=8,
        epochs=[120],
        batch_size=4,
        learning_rate=5e-3,
        head_learning_rate=5e-3,
        schedule="linear",
    )
    trained, folder = root / "trained", root / "detector"
    trained.mkdir()
    folder.mkdir()
    train(trained, settings, run)
    tune(folder, settings, run, trained)
    return SimpleNamespace(folder=folder, trained=trained, run=run, settings=settings)
