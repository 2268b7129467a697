from pathlib import Path

from propspan.core.techniques import SEMEVAL


def test_rows_keep_the_order_of_the_template(command):
    Path("template").write_text("1\t?\t6\t14\n2\t?\t0\t3\n1\t?\t0\t5\n1\t?\t6\t14\n")
    first, second = SEMEVAL[:2]
    rows = f"1\t{first}\t6\t14\n2\t{first}\t0\t3\n1\t{first}\t0\t5\n1\t{second}\t6\t14\n"
    assert command("classify in template") == (0, rows, "")
    assert command("classify in template -o mine") == (0, "", "")
    assert Path("mine").read_text() == rows


def test_every_fault_is_listed_before_the_model_loads(command, loads):
    Path("in/1.txt").write_text("A second article 1.")
    Path("in/article3.txt").write_text("   ")
    Path("template").write_text("9 0 1\n9 1 2\n2 0 13\n2 0 14\n1 0 1\n3 0 1\n")
    status, out, err = command("classify in template")
    assert (status, out, loads) == (1, "", [])
    assert err.splitlines() == [
        "propspan: template:1: in has no readable article '9'",
        "propspan: template:4: the span ends at 14, but article '2' has 13 characters",
        "propspan: template:5: in has more than one article '1'",
        "propspan: template:6: article '3' is blank",
    ]


def test_given_offsets_count_the_markup(command):
    Path("3.md").write_text("**Such** traitors")
    Path("template").write_text("3 9 17\n")
    assert command("classify 3.md template") == (0, f"3\t{SEMEVAL[0]}\t9\t17\n", "")


def test_the_template_is_not_overwritten(command):
    Path("template").write_text("1 0 5\n")
    assert command("classify in template -o template")[0] == 1
    assert Path("template").read_text() == "1 0 5\n"


def test_results_beside_the_articles_are_not_taken_for_them(command):
    command("detect in -o in/spans.csv")
    Path("template").write_text("1 0 5\n")
    assert command("classify in template") == (0, f"1\t{SEMEVAL[0]}\t0\t5\n", "")
