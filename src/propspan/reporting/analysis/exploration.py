"""The job that describes a corpus's gold spans, as section 3.2 of Basseto et al. does."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from propspan.core.document import Document, Span
from propspan.data.corpora.corpus import Corpus
from propspan.reporting.analysis.figures import BLUE, label_of, new_figure, open_axes, save_figure
from propspan.reporting.analysis.word_kinds import KINDS, kind_of
from propspan.reporting.formats import Cell, Table, write_table
from propspan.systems.shared.enumeration.candidates import candidates_of
from propspan.systems.shared.enumeration.words import Words, is_filler

WIDTHS = (1, 2, 3, 5, 10, 15, 20, 30, 50)
SCOPE = "Of the training and validation articles. A punctuation mark counts as a word."


def explore(output: Path, corpus: Path) -> None:
    """Write the figures and tables of the gold spans in the training and validation articles."""
    loaded = Corpus.load(corpus)
    documents = [*loaded.train, *loaded.validation]
    techniques = Counter(str(span.technique) for d in documents for span in d.spans)
    sentences = [
        sum(span.overlaps(Span(line.start, line.end)) for line in document.sentences)
        for document in documents
        for span in document.spans
    ]
    widths = [len(span) for _, spans in _in_words(documents) for span in spans]
    save_figure(_bars(techniques), output / "techniques.svg")
    save_figure(_histogram(sentences, "Sentences in the span", 5), output / "sentences.svg")
    save_figure(_histogram(widths, "Words in the span", 40), output / "words.svg")
    write_table(word_kinds(documents), output / "word-kinds")
    write_table(reach(documents), output / "reach")


def word_kinds(documents: Sequence[Document]) -> Table:
    """The share of each kind of word inside gold spans, at their ends, and next to them."""
    places = ("Whole text", "Inside", "Before", "First", "Last", "After")
    counts = {place: Counter[str]() for place in places}
    for words, spans in _in_words(documents):
        kinds = [kind_of(word) for word in words.texts]
        counts["Whole text"].update(kinds)
        for span in spans:
            inside = kinds[span.start : span.stop]
            counts["Inside"].update(inside)
            counts["Before"].update(kinds[max(0, span.start - 1) : span.start])
            counts["First"].update(inside[:1])
            counts["Last"].update(inside[-1:])
            counts["After"].update(kinds[span.stop : span.stop + 1])
    rows: list[dict[str, Cell]] = [
        {"Kind": kind}
        | {place: _percent(each[kind], each.total()) for place, each in counts.items()}
        for kind in KINDS
    ]
    notes = [SCOPE, "The kinds come from lists of function words, not from a tagger."]
    return Table("Kinds of word in the gold spans and at their borders, in per cent", rows, notes)


def reach(documents: Sequence[Document]) -> Table:
    """For each limit on width, how many candidates there are, and how much gold is among them."""
    articles = _in_words(documents)
    gold = [words.texts[span.start : span.stop] for words, spans in articles for span in spans]
    rows = []
    for width in WIDTHS:
        short = [span for span in gold if len(span) <= width]
        kept = [span for span in short if not all(map(is_filler, span))]
        every = sum(max(0, len(words) - offset) for words, _ in articles for offset in range(width))
        row: dict[str, Cell] = {
            "Most words": width,
            "Spans": every,
            "Gold reached, %": _percent(len(short), len(gold)),
            "Spans after pruning": sum(len(candidates_of(words, width)) for words, _ in articles),
            "Gold reached after pruning, %": _percent(len(kept), len(gold)),
        }
        rows.append(row)
    notes = [SCOPE, "Pruning drops the spans that hold only determiners and punctuation."]
    return Table("How many gold spans the candidates reach", rows, notes)


def _in_words(documents: Sequence[Document]) -> list[tuple[Words, list[range]]]:
    articles = ((Words(document.text), document.spans) for document in documents)
    return [(words, list(filter(None, map(words.within, spans)))) for words, spans in articles]


def _percent(part: int, whole: int) -> float:
    return round(100 * part / max(1, whole), 2)


def _bars(techniques: Counter[str]) -> Figure:
    figure = new_figure(6.3, 0.7 + 0.24 * len(techniques))
    axes, ranked = open_axes(figure.subplots()), dict(techniques.most_common()[::-1])
    bars = axes.barh(range(len(ranked)), list(ranked.values()), color=BLUE)
    axes.set_yticks(range(len(ranked)), map(label_of, ranked))
    axes.bar_label(bars, fmt="{:,.0f}", padding=3, size=9)
    axes.margins(x=0.14, y=0.02)
    axes.set_xlabel("Gold spans")
    return figure


def _histogram(sizes: list[int], label: str, last: int) -> Figure:
    """A bar for each size up to `last`, whose bar holds all larger ones too."""
    counts, few = Counter(min(size, last) for size in sizes if size), last < 10
    figure = new_figure(3.2 if few else 6.3, 2.5)
    axes = open_axes(figure.subplots())
    bars = axes.bar(list(counts), list(counts.values()), color=BLUE)
    if few:
        axes.bar_label(bars, fmt="{:,.0f}", padding=2, size=9)
    ticks = range(1, last) if few else [1, *range(5, last, 5)]
    axes.set_xticks([*ticks, last], [*map(str, ticks), f"{last}+"])
    axes.set(xlabel=label, ylabel="Gold spans", xlim=(0.3, last + 0.7))
    axes.margins(y=0.1)
    return figure
