"""Inflect a lexicon once, when it is built, so that no corpus has to be lemmatised."""

from simplemma.strategies import DefaultDictionaryFactory

from propspan.data.lexicons.lexicon import Scores


def with_inflections(scores: Scores) -> Scores:
    """Give each form its lemma's scores, unless it has its own."""
    lemmas = DefaultDictionaryFactory().get_dictionary("en")
    inflected = dict(scores)
    # Where "Sharks" and "sharks" have different lemmas, the common word goes first.
    for form, lemma in sorted(lemmas.items(), key=lambda pair: not pair[0].islower()):
        if lemma.lower() in scores:
            inflected.setdefault(form.lower(), scores[lemma.lower()])
    return inflected
