"""The two models of Basseto et al., and their cascade."""

from itertools import product

import pytest
import torch
from support.runs import last_predictions, memorising_run

from propspan.core.document import Document, Span
from propspan.nn.device import Device
from propspan.nn.weights import load_weights
from propspan.scoring.metrics import score_flc, score_si, score_tc
from propspan.systems import span_enumeration, span_technique
from propspan.systems.shared.enumeration import network as network_module
from propspan.systems.shared.enumeration.candidates import (
    as_ranges,
    as_spans,
    candidates_of,
    united,
)
from propspan.systems.shared.enumeration.network import SpanNetwork
from propspan.systems.shared.enumeration.terms import load_terms
from propspan.systems.shared.enumeration.words import Words
from propspan.systems.span_enumeration import model as finder
from propspan.systems.span_enumeration import tuning as finder_tuning
from propspan.systems.span_technique import model as classifier
from propspan.systems.span_technique import tuning as classifier_tuning
from propspan.training.record import Record

QUICK = {"learning_rate": 2e-3, "head_learning_rate": 5e-3, "hidden": 24, "max_length": 32}
TEXT = 'The traitors, he said, "won\'t stop."\nThey ruin our great nation, and they laugh at it.'


def test_a_span_gains_no_word_that_only_touches_it():
    words = Words(TEXT)
    assert [words.texts[i] for i in words.within(Span(0, 12))] == ["The", "traitors"]
    assert [words.texts[i] for i in words.within(Span(5, 13))] == ["traitors", ","]
    assert not words.within(Span(3, 4))


def test_candidates_are_the_short_spans_with_more_than_determiners_and_punctuation():
    words = Words("The liar, a fool")
    texts = [" ".join(words.texts[i] for i in r) for r in as_ranges(candidates_of(words, 2))]
    assert texts == ["The liar", "liar", "liar ,", "a fool", "fool"]
    assert not len(candidates_of(Words(" \n"), 2))


def test_spans_that_overlap_are_united_and_those_that_touch_are_not():
    spans = as_spans([range(4), range(1, 2), range(3, 5), range(5, 6)])
    assert as_ranges(united(spans)) == [range(5), range(5, 6)]


def network_for(encoder, classes=3, **options):
    torch.manual_seed(0)
    settings = span_enumeration.Settings(encoder=encoder, epochs=[1], **QUICK | options)
    return SpanNetwork(settings, classes).eval()


def gradients(network, logits):
    network.zero_grad()
    logits.square().sum().backward()
    return {name: p.grad for name, p in network.named_parameters() if p.grad is not None}


def test_the_factored_scores_and_their_gradients_equal_those_of_whole_span_vectors(encoders):
    network, words = network_for(encoders["roberta"], max_width=4), Words(TEXT)
    article = network.prepare(TEXT, words)
    spans = [range(a, b) for a, b in product(range(len(words) + 1), repeat=2) if 0 < b - a < 7]

    vectors = network.word_vectors(article)
    states, _ = network.lstm(vectors)
    rows = []
    for span in spans:
        inner = vectors[span.start : span.stop]
        mean = network.attention(inner)[:, 0].softmax(dim=0) @ inner
        width = network.widths.weight[min(len(span), 4) - 1]
        rows.append(torch.cat([states[span[0]], states[span[-1]], mean, width]))
    naive, factored = (
        network.classifier(torch.stack(rows)),
        network(article).logits(as_spans(spans)),
    )
    torch.testing.assert_close(factored, naive)
    torch.testing.assert_close(
        gradients(network, factored), gradients(network, naive), atol=1e-3, rtol=1e-3
    )


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlnet"])
def test_a_word_is_the_mean_of_its_tokens_in_their_own_segment(encoders, kind):
    network = network_for(encoders[kind], max_length=8)
    article = network.prepare(TEXT, Words(TEXT))
    alone = torch.cat([network.encoder.read([segment])[1][0] for segment in article.segments])
    words, tokens = article.pairs.T
    expected = torch.stack([alone[tokens[words == i]].mean(dim=0) for i in range(article.words)])
    torch.testing.assert_close(network.word_vectors(article), expected, atol=1e-4, rtol=1e-4)


def test_a_long_article_keeps_few_activations_and_has_the_same_gradients(encoders, monkeypatch):
    network, text = network_for(encoders["bert"]), TEXT * 40
    article, spans = network.prepare(text, Words(text)), candidates_of(Words(text), 3)

    def step():
        kept = []
        with torch.autograd.graph.saved_tensors_hooks(
            lambda tensor: kept.append(tensor.numel()) or tensor, lambda tensor: tensor
        ):
            vectors = network.word_vectors(article)
        terms = network.terms(vectors, network.lstm(vectors)[0])
        return sum(kept), gradients(network, terms.logits(spans) / 50)

    kept_at_once, at_once = step()
    monkeypatch.setattr(network_module, "TOKENS_KEPT", 64)
    monkeypatch.setattr(network_module, "TOKENS_AT_ONCE", 128)
    kept_in_groups, in_groups = step()
    assert kept_in_groups < kept_at_once / 5
    torch.testing.assert_close(in_groups, at_once, atol=1e-4, rtol=1e-3)


def test_encoding_again_repeats_the_dropout(encoders, monkeypatch):
    monkeypatch.setattr(network_module, "TOKENS_KEPT", 32)
    network, text = network_for(encoders["bert"]).to(Device.best().type).train(), TEXT * 4

    def step():
        torch.manual_seed(0)
        return gradients(network, network.word_vectors(network.prepare(text, Words(text)))[:, 0])

    twice = step()
    monkeypatch.setattr(network, "_encode_twice", network._encode)
    torch.testing.assert_close(twice, step(), atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize(
    ("least_iou", "expected"),
    [
        (1.0, [[0.5, 0.5, 0], [0, 0, 1], [0, 0, 1], [0, 0, 1]]),
        (0.5, [[0.5, 0.5, 0], [0.5, 0.5, 0], [0, 1, 0], [0, 0, 1]]),
    ],
)
def test_a_candidate_takes_the_techniques_of_the_gold_that_fits_it(least_iou, expected):
    gold = as_spans([range(2, 6), range(2, 6), range(10, 11)])
    techniques = torch.tensor([[1.0, 0], [0, 1], [0, 1]])
    candidates = as_spans([range(2, 6), range(3, 6), range(10, 12), range(5, 11)])
    assert classifier.match(candidates, gold, techniques, least_iou).tolist() == expected
    assert classifier.match(candidates, gold[:0], techniques[:0], 1).tolist() == [[0, 0, 1]] * 4


def test_the_class_weights_are_the_paper_s():
    document = Document("1", "", (Span(0, 1, "A"),) * 3 + (Span(0, 1, "B"),))
    weights = classifier.class_weights([document], ["A", "B"], 0.05)
    assert weights.tolist() == pytest.approx([1 - 0.0375, 1 - 0.0125, 0.05])


def trained(model, tuning, settings, run, folder, proposer=None):
    (untuned := folder / "untuned").mkdir(parents=True)
    model.train(untuned, settings, run)
    proposers = {"others": run.others | {"tuning.proposer": [proposer] if proposer else []}}
    tuning.tune(folder, settings, run.model_copy(update=proposers), untuned)
    return last_predictions(folder)


def assert_reloads(learner, run, folder):
    load_weights(learner, folder / "untuned")
    device = Device.best()
    with torch.no_grad(), device.autocast():
        again = learner.to(device.type).eval().read(run.corpus.train)
    for article, terms in load_terms(folder / "untuned").items():
        torch.testing.assert_close(vars(again[article]), vars(terms), check_device=False)


@pytest.fixture(scope="module")
def memorised(encoders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spans")
    run = memorising_run(folder / "corpus", articles=2)
    settings = span_enumeration.Settings(
        encoder=encoders["roberta"], epochs=[60], max_width=30, **QUICK
    )
    trained(finder, finder_tuning, settings, run, folder)
    return run, settings, folder


def test_the_span_model_overfits_and_reloads(memorised):
    run, settings, folder = memorised
    found = {prediction.id: prediction.spans for prediction in last_predictions(folder)}
    assert score_si(found, {d.id: d.spans for d in run.corpus.train}).official.f1 > 0.95
    assert_reloads(finder.SpanFinder(settings), run, folder)
    notes = Record.load(folder).notes
    assert notes["positive_weight"] ** 2 == pytest.approx(
        notes["candidates"] / notes["gold_candidates"]
    )


@pytest.mark.parametrize("least_iou", [None, 1.0, 0.5], ids=["gold", "exact", "partial"])
def test_the_technique_model_overfits_and_reloads(memorised, encoders, tmp_path, least_iou):
    run, _, proposer = memorised
    options = {"encoder": encoders["xlnet" if least_iou is None else "bert"], "epochs": [30]}
    if least_iou:
        options |= {"proposers": ["any"], "least_iou": least_iou, "candidate_threshold": 0.01}
        run = run.model_copy(update={"others": {"proposers": [proposer]}})
    settings = span_technique.Settings(**options, **QUICK)
    predictions = trained(classifier, classifier_tuning, settings, run, tmp_path, proposer)

    gold = {document.id: document.spans for document in run.corpus.train}
    assert score_tc({p.id: p.classified for p in predictions}, gold).official.f1 > 0.9
    assert score_flc({p.id: p.spans for p in predictions}, gold).official.f1 > 0.8
    if least_iou:
        notes = Record.load(tmp_path).notes
        assert 0 < notes["matched_candidates"] < notes["candidates"]
        assert_reloads(classifier.CascadeClassifier(settings, run), run, tmp_path)
    else:
        assert_reloads(
            classifier.GoldSpanClassifier(settings, run.corpus.techniques), run, tmp_path
        )


def test_each_half_proposes_only_where_it_did_not_learn(encoders, tmp_path):
    run = memorising_run(tmp_path, articles=5)
    run.corpus = run.corpus.model_copy(update={"validation": [], "evaluation": []})
    proposed = []
    for half in (1, 2):
        settings = span_enumeration.Settings(
            encoder=encoders["bert"], epochs=[1], leave_out_half=half, **QUICK
        )
        learner = finder.SpanFinder(settings)
        unseen = learner.unseen(run)
        learned = [len(example) for example in learner.examples(run.corpus.train)]
        assert learned == [len(Words(d.text)) for d in run.corpus.train if d not in unseen]
        proposed += unseen
    assert sorted(proposed, key=lambda d: d.id) == run.corpus.train
