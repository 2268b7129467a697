from propspan.core.document import Document, Span
from propspan.reporting.analysis.exploration import reach, word_kinds

DOCUMENT = Document("1", 'The "vile liars" lie to us.', (Span(5, 15), Span(0, 3), Span(17, 27)))


def test_the_kinds_of_word_at_the_borders():
    rows = {row["Kind"]: row for row in word_kinds([DOCUMENT]).rows}
    assert (rows["Quote"]["Before"], rows["Quote"]["After"], rows["Quote"]["Inside"]) == (
        100,
        100,
        0,
    )
    assert rows["Other content word"]["First"] == 66.67
    assert rows["Pronoun"]["Whole text"] == 11.11


def test_how_many_gold_spans_each_width_and_the_pruning_reach():
    rows = {row["Most words"]: list(row.values())[1:] for row in reach([DOCUMENT]).rows}
    assert rows[1] == [9, 33.33, 5, 0]
    assert rows[2] == [17, 66.67, 12, 33.33]
    assert rows[50] == [45, 100, 40, 66.67]
