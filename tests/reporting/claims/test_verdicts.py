import pytest
from support.results import seeds, write_study

from propspan.reporting.claims.claims import Claim
from propspan.reporting.claims.verdicts import Verdict, judge
from propspan.reporting.studies import Studies

HOLDS, FAILS, UNCLEAR = Verdict.HOLDS, Verdict.FAILS, Verdict.CANNOT_TELL
# The paper gives both roberta-base and 10 epochs.
FIRST, RIVAL = "spans-roberta", "spans-roberta-ratio"


@pytest.fixture
def ask(tmp_path):
    def ask(*studies, **settings):
        claim = Claim(**{"text": "It works.", "table": "basseto-2", "of": FIRST} | settings)
        folders = [write_study(tmp_path / f"study-{n}", runs) for n, runs in enumerate(studies)]
        return judge(claim, Studies(folders))

    return ask


@pytest.mark.parametrize(
    ("runs", "verdict", "reason"),
    [
        (seeds(FIRST, 58), HOLDS, ""),
        (seeds(FIRST, 70, epochs=2, tallies=False), HOLDS, ""),
        (seeds(FIRST, 57, 57), UNCLEAR, "falls short, but the interval allows either answer"),
        (seeds(FIRST, 30, 30), FAILS, ""),
        (seeds(FIRST, 30), UNCLEAR, "falls short, but it has one seed."),
        (seeds(FIRST, 30, 30, epochs=2), UNCLEAR, "falls short, but it had fewer epochs."),
        (seeds(FIRST, 30, 30, tallies=False), UNCLEAR, "falls short, but there is no interval."),
        (seeds(FIRST, 10, 50), UNCLEAR, "the interval allows either answer"),
        (seeds(FIRST, 90, 90, encoder="tiny"), UNCLEAR, "Only a stand-in ran."),
        (seeds(FIRST, 10, 10, encoder="tiny"), UNCLEAR, "Only a stand-in ran."),
        (seeds(FIRST, 9, articles=9), UNCLEAR, "too few articles"),
        (seeds(FIRST, 90, corpus="mine"), Verdict.NOT_RUN, ""),
    ],
)
def test_a_published_score(ask, runs, verdict, reason):
    judgement = ask(runs, published=0.6)
    assert judgement.verdict == verdict
    assert reason in judgement.reason
    assert bool(reason) == bool(judgement.reason)


@pytest.mark.parametrize(
    ("first", "rival", "settings", "verdict"),
    [
        # A lead in 5 articles of 100 has the interval 0.01 to 0.10.
        (seeds(FIRST, 55, 55), seeds(RIVAL, 50, 50), {}, HOLDS),
        (seeds(FIRST, 55), seeds(RIVAL, 50, 50), {}, UNCLEAR),
        (seeds(FIRST, 70), seeds(RIVAL, 50), {}, HOLDS),
        (seeds(FIRST, 55, 55), seeds(RIVAL, 50, 50), {"above": 0.2}, FAILS),
        (seeds(FIRST, 70), seeds(RIVAL, 50, epochs=2), {}, UNCLEAR),
        (seeds(FIRST, 70, epochs=2), seeds(RIVAL, 50, epochs=2), {}, HOLDS),
        # A rival that wins on a smaller budget has not been helped by it.
        (seeds(FIRST, 50, 50), seeds(RIVAL, 70, epochs=2), {}, FAILS),
        (seeds(FIRST, 70), seeds(RIVAL, 50, encoder="tiny"), {}, UNCLEAR),
        (seeds(FIRST, 50, 50), seeds(RIVAL, 50, 50), {"below": 0.02}, HOLDS),
        (seeds(FIRST, 50), seeds(RIVAL, 50), {"below": 0.02}, UNCLEAR),
        (seeds(FIRST, 70), seeds(RIVAL, 50), {"below": 0.02}, FAILS),
    ],
)
def test_a_lead_over_a_rival(ask, first, rival, settings, verdict):
    assert ask(first + rival, over=RIVAL, **settings).verdict == verdict


def test_the_run_at_the_paper_s_size_decides_and_the_stand_in_is_still_shown(ask):
    judgement = ask(seeds(FIRST, 90, encoder="tiny"), seeds(FIRST, 10, 10))
    assert judgement.verdict == FAILS
    assert [finding.value for finding in judgement.findings] == [0.1, 0.9]


def test_a_larger_run_is_never_overruled_by_a_smaller_one(ask):
    assert ask(seeds(FIRST, 60), seeds(FIRST, 38, 38)).verdict == UNCLEAR
    assert ask(seeds(FIRST, 60), seeds(FIRST, 10, 10)).reason == "The runs disagree."


def test_the_same_runs_in_two_studies_count_once(ask):
    judgement = ask(seeds(FIRST, 60), seeds(FIRST, 60, 62), seeds(FIRST, 60, 62))
    assert [(f.sides[0].study.name, f.value) for f in judgement.findings] == [("study-1", 0.61)]


def test_two_studies_are_compared_only_at_the_paper_s_size_and_on_the_same_articles(ask):
    assert ask(seeds(FIRST, 70), seeds(RIVAL, 50), over=RIVAL).verdict == HOLDS
    assert ask(seeds(FIRST, 70), seeds(RIVAL, 50, encoder="tiny"), over=RIVAL).findings == []
    [finding] = ask(seeds(FIRST, 70), seeds(RIVAL, 20, articles=80), over=RIVAL).findings
    assert finding.interval is None


@pytest.mark.parametrize(("encoder", "verdict"), [("bert-base-uncased", HOLDS), ("tiny", UNCLEAR)])
def test_features_from_a_stand_in_make_a_stand_in(ask, encoder, verdict):
    runs = seeds(FIRST, 60, settings={"features": ["argumentation"]})
    runs += seeds("argumentative", 60, encoder=encoder) + seeds("components", 60, encoder=encoder)
    assert ask(runs).verdict == verdict


def test_a_score_on_dev_says_nothing_of_a_claim_on_test(ask):
    assert ask(seeds(FIRST, 60), split="test").verdict == Verdict.NOT_RUN
