"""All that is done to an article before the model reads it, and to its spans afterwards."""

from collections.abc import Collection
from dataclasses import replace

from propspan.core.sentences import split_sentences
from propspan.detector.cleaning import CleanText
from propspan.detector.language import LanguageGuess, mostly_in
from propspan.detector.quotations import Quotations
from propspan.detector.results import Article, DetectedSentence, DetectedSpan

NARRATION_ODDS = 3
"""The words around quotations are often few, so they need only lean towards another language."""


class PreparedArticle:
    """An article's clean text, with the sentences and quotations in it."""

    def __init__(self, article: Article) -> None:
        self.article = article
        self.clean = CleanText(article.text)
        self.text = self.clean.text
        self.sentences = split_sentences(self.text)
        self.quotations = Quotations(self.text, self.sentences)

    def judge_language(self, readable: Collection[str]) -> tuple[str | None, bool]:
        """The article's language, and whether it is clearly none of the readable ones."""
        guess = LanguageGuess.of(self.text)
        if not readable or not guess.rules_out(readable):
            return guess.language, False
        # The foreign words may be a speaker's, in an article that the model can read.
        narration = LanguageGuess.of(self.quotations.outside(self.text))
        narrated = self.quotations.extents and narration.passages
        if narrated and not narration.rules_out(readable, NARRATION_ODDS):
            return narration.language, False
        if mostly_in([self.text[start:end] for start, end in self.sentences], readable):
            return None, False
        return guess.language, True

    def restore_span(self, span: DetectedSpan) -> DetectedSpan:
        """A span of the clean text as one of the user's, which says whether it is quoted."""
        quoted = self.quotations.hold(span.start, span.end)
        start, end = self.clean.to_original((span.start, span.end))
        return replace(span, start=start, end=end, text=self.article.text[start:end], quoted=quoted)

    def restore_sentence(self, sentence: DetectedSentence) -> DetectedSentence:
        """A sentence of the clean text as one of the user's."""
        start, end = self.clean.to_original((sentence.start, sentence.end))
        return replace(sentence, start=start, end=end, text=self.article.text[start:end])
