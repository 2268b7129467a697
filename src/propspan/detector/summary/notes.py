"""What a reader must know about a summary before quoting it, in sentences."""

from collections.abc import Collection, Iterator, Sequence

from propspan.core.faults import quoted
from propspan.detector.outputs.display import counted
from propspan.detector.summary.grouping import UNDATED, Grouping
from propspan.detector.summary.ledger import DuplicateCounts
from propspan.detector.summary.rates import ArticleGroup


def on_languages(of_each_group: Collection[set[str]]) -> Iterator[str]:
    """Say so if rates pool languages, or if groups in different languages stand side by side."""
    languages = sorted(set().union(*of_each_group))
    named, reason = ", ".join(languages), "A model marks some languages more readily than others"
    if any(len(each) > 1 for each in of_each_group):
        yield (
            f"Rates are pooled across languages ({named}). {reason}, "
            "so add --by language to keep them apart."
        )
    elif len(languages) > 1:
        yield f"The groups differ in language ({named}). {reason}, so compare within one."


def on_repeats(repeats: DuplicateCounts) -> Iterator[str]:
    """Say what became of articles that repeat others."""
    if repeats.whole:
        yield f"Left out {counted(repeats.whole, 'repeated article')}, with the same id and text."
    if repeats.text:
        yield (
            f"Counted {counted(repeats.text, 'article')} with the same text as another of the "
            "group, under another id or date."
        )
    if repeats.id:
        yield (
            f"Counted {counted(repeats.id, 'article')} with the same id as another of the group, "
            "but another text."
        )


def on_groups(groups: Sequence[ArticleGroup], grouping: Grouping) -> Iterator[str]:
    """Count the articles that lack a value or a date, and name values that were joined."""
    for index, column in enumerate(grouping.by):
        if missing := sum(each.overall.articles for each in groups if not each.values[index]):
            yield f"Grouped {counted(missing, 'article')} with no {column} apart."
    if spellings := grouping.joined_spellings():
        first, second, *_ = map(quoted, spellings)
        yield f"Joined values that differ only in case, such as {first} and {second}."
    if undated := sum(each.periods[UNDATED].articles for each in groups if UNDATED in each.periods):
        note = f"No {grouping.period} for {counted(undated, 'article')}, whose date is missing"
        if grouping.unreadable_date:
            note += f" or does not tell it, such as {quoted(grouping.unreadable_date)}"
        yield f"{note}. They count in the totals, and in no trend."


def on_gaps(*, knows_model: bool, knows_quotations: bool) -> Iterator[str]:
    """Say what results that were saved by an earlier version cannot tell."""
    if not knows_model:
        yield (
            "The results name no model, threshold or language, so nothing checks that they agree "
            "in these. Rates of different models or thresholds can differ twofold."
        )
    if not knows_quotations:
        yield (
            "The results do not say which spans are quoted, so there are no figures without "
            "quotations. Run `propspan detect` again for those."
        )
