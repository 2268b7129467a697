"""The job that measures which features matter for which technique, on the training sentences."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from propspan.core.document import Span
from propspan.data.corpora.corpus import Corpus
from propspan.data.features.store import read_columns, read_features
from propspan.detector.outputs.glossary import look_up
from propspan.reporting.analysis.figures import as_label, label_of, new_figure, save_figure
from propspan.reporting.formats import Cell, Table, write_table

FOLDS = 5
TOP_FEATURES = 4
NOTES = [
    "Each figure is the area under the ROC curve of a ridge regression that tells the sentences "
    f"with the technique from all others, in {FOLDS} folds by article. Chance is 0.5.",
    "Long sentences hold more of everything, so each regression also knows the length, and the "
    "first column shows what length gives alone.",
    "The last column names the lexicon and surface features with the largest correlation with the "
    "technique once length is regressed out.",
]


def analyse_features(output: Path, corpus: Path, files: list[Path]) -> None:
    """Write a table and a figure of how well each file of features tells each technique."""
    loaded = Corpus.load(corpus)
    sentences = [(d, Span(s.start, s.end)) for d in loaded.train for s in d.sentences]
    present = [{span.technique for span in d.spans if span.overlaps(s)} for d, s in sentences]
    truth = pd.DataFrame({name: [name in each for each in present] for name in loaded.techniques})
    truth = truth[truth.sum().sort_values(ascending=False, kind="stable").index].astype(float)
    words = np.array([len(document.text_of(s).split()) for document, s in sentences])
    length = pd.DataFrame({"words": words, "log words": np.log(words)})
    blocks = {
        _name(path): pd.DataFrame(read_features([path], loaded.train), columns=read_columns(path))
        for path in files
    }

    articles = [document.id for document, _ in sentences]
    with_length = {name: pd.concat([length, block], axis=1) for name, block in blocks.items()}
    areas = pd.DataFrame(
        {name: _areas(x, truth, articles) for name, x in ({"length": length} | with_length).items()}
    )
    named = [blocks[_name(path)] for path in files if path.stem == "features"]
    correlations = _partial_correlations(pd.concat(named, axis=1), truth, length) if named else None

    rows = []
    for technique in map(str, truth):
        row: dict[str, Cell] = {
            "Technique": look_up(technique).name,
            "Sentences": int(truth[technique].sum()),
        }
        row |= {name: round(float(areas[name][technique]), 2) for name in areas.columns}
        if correlations is not None:
            top = correlations[technique].sort_values(key=abs, ascending=False).head(TOP_FEATURES)
            row["Strongest features"] = "; ".join(f"{name} {r:+.2f}" for name, r in top.items())
        rows.append(row)
    write_table(Table(f"Features by technique, on {corpus.name}", rows, NOTES), output / "table")
    _draw(areas, output / "figure.svg")


def _name(path: Path) -> str:
    return path.parent.name if path.stem == "features" else f"{path.parent.name} {path.stem}"


def _areas(features: pd.DataFrame, truth: pd.DataFrame, articles: list[str]) -> pd.Series[float]:
    """Each technique's area under the ROC curve, from folds that keep articles whole."""
    # Without a penalty that grows with the columns, 768 of them would fit a rare technique's noise.
    model = make_pipeline(StandardScaler(), Ridge(alpha=10 * features.shape[1]))
    folds = GroupKFold(min(FOLDS, len(set(articles))))
    scores = np.empty(truth.shape)
    for seen, unseen in folds.split(features, groups=articles):
        # Centred, or a fold that holds most of a rare technique would score lower as a whole.
        targets = truth.to_numpy()[seen]
        model.fit(features.to_numpy()[seen], targets - targets.mean(axis=0))
        scores[unseen] = model.predict(features.to_numpy()[unseen]).reshape(len(unseen), -1)
    return pd.Series(
        {name: roc_auc_score(truth[name], scores[:, i]) for i, name in enumerate(truth)}
    )


def _partial_correlations(
    features: pd.DataFrame, truth: pd.DataFrame, length: pd.DataFrame
) -> pd.DataFrame:
    """Each feature's correlation with each technique, once length is regressed out of both."""
    basis, _ = np.linalg.qr(np.column_stack([np.ones(len(length)), length]))

    def unit_residuals(table: pd.DataFrame) -> pd.DataFrame:
        residuals = table - basis @ (basis.T @ table.to_numpy(float))
        # The constant keeps a column that length explains in full from becoming noise.
        return pd.DataFrame(residuals / (np.linalg.norm(residuals, axis=0) + 1e-3))

    return unit_residuals(features).T @ unit_residuals(truth)


def _draw(areas: pd.DataFrame, path: Path) -> None:
    gains = areas.drop(columns="length").sub(areas["length"], axis=0)
    figure = new_figure(4 + 0.5 * gains.shape[1], 1.8 + 0.3 * len(gains))
    axes = figure.subplots()
    limit = max(0.05, float(np.abs(gains.to_numpy()).max()))
    image = axes.pcolormesh(gains, cmap="RdBu", vmin=-limit, vmax=limit, edgecolors="white")
    for (row, column), gain in np.ndenumerate(gains.to_numpy()):
        colour = "white" if abs(gain) > 0.6 * limit else "black"
        axes.text(
            column + 0.5,
            row + 0.5,
            f"{100 * gain:z.0f}",
            ha="center",
            va="center",
            c=colour,
            size=8,
        )
    names = map(as_label, gains.columns)
    axes.set_xticks(np.arange(gains.shape[1]) + 0.5, names, rotation=40, ha="right")
    axes.set_yticks(np.arange(len(gains)) + 0.5, map(label_of, gains.index))
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    figure.colorbar(
        image,
        label="ROC area gained over length alone × 100",
        format=lambda x, _: f"{100 * x:z.0f}",
    )
    save_figure(figure, path)
