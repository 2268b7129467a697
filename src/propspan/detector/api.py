"""The detector as Python users call it.

`Model` reads clean text that is already split into sentences. `Detector` is all that lies between
that and a user: it takes articles as they come, turns away those that the model cannot read, has
the rest read in groups, and gives the findings at the offsets of the user's own text.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from propspan.core.errors import UserError
from propspan.detector.arguments import Articles, as_article, check_text, labelled_items
from propspan.detector.inputs.records import Columns
from propspan.detector.language import language_code, language_name
from propspan.detector.manifest import Manifest
from propspan.detector.model import Model, Text
from propspan.detector.origin import ModelOrigin, load_again
from propspan.detector.preparation import PreparedArticle
from propspan.detector.released import find_detector, released_models
from propspan.detector.results import (
    Article,
    ArticleError,
    DetectedSpan,
    Detection,
    LanguageError,
    Provenance,
)
from propspan.detector.words import count_words

CHARACTERS_AT_ONCE = 100_000
ARTICLES_AT_ONCE = 1_000
MULTILINGUAL = "multilingual"
MOST_LANGUAGES_NAMED = 8
VERSION = version("propspan")

Admitted = tuple[PreparedArticle, str | None]
"""An article that will be scored, and its language."""


class Detector:
    """Finds the spans, techniques and sentences of propaganda in text.

    >>> detector = Detector.load()
    >>> detector.detect("These traitors are bleeding our great nation dry.").spans
    """

    def __init__(self, model: Model, name: str, origin: ModelOrigin) -> None:
        self.model = model
        self.name = name
        """The name of the released model, or of the trained one's folder."""
        self._origin = origin

    @classmethod
    def load(
        cls,
        model: str | Path = "accurate",
        encoder: str | Path | None = None,
        device: str | None = None,
        precision: str | None = None,
    ) -> Self:
        """Load a released model by name, or a trained one from its folder.

        Its base encoder comes from Hugging Face, unless `encoder` names a folder that holds it.
        `device` is one of torch's, such as "cpu", "cuda:1" or "mps". `precision` is "int8",
        "bfloat16", "float16" or "float32". Its default depends on that device.
        """
        folder = find_detector(model)
        loaded = Model.load(folder, encoder, device, precision)
        origin = ModelOrigin.of(loaded, folder, encoder, device, precision)
        return cls(loaded, origin.folder.name, origin)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "model"}

    @cached_property
    def model(self) -> Model:
        """Loaded on first use after unpickling, since an error during it hangs a worker pool."""
        return load_again(self._origin)

    @property
    def techniques(self) -> tuple[str, ...]:
        """The techniques that the model can name."""
        return self.model.manifest.techniques

    def detect(
        self, text: str, threshold: float | None = None, *, language: str | None = None
    ) -> Detection:
        """Find the propaganda in a text. A higher threshold keeps fewer and surer spans.

        A text that is clearly in a language that the model does not read raises `LanguageError`.
        `language` is a code such as "en", and takes the place of the guess.
        """
        [detection] = self.detect_all([Article("", text)], threshold, language=language)
        return detection

    def detect_all(
        self,
        articles: Articles,
        threshold: float | None = None,
        *,
        language: str | None = None,
        on_fault: Callable[[str], object] | None = None,
        text_column: str = "text",
        id_column: str | None = None,
    ) -> Iterator[Detection]:
        """Find the propaganda in many articles, in order. Only a few are in memory at a time.

        They may be `Article`s, strings, dicts, a pandas Series or a DataFrame. One that cannot be
        scored raises `ArticleError`, after the results of all before it. With `on_fault`, the
        message goes there instead, and the article is left out.
        """
        if threshold is not None and not 0 <= threshold <= 1:
            raise UserError(f"The threshold must lie between 0 and 1, and is {threshold}")
        language = self._stated_language(language)
        columns = Columns(text_column, id_column)
        admitted = self._admit(labelled_items(articles, columns), columns, language, on_fault)
        return (found for group in _groups(admitted) for found in self._detect(group, threshold))

    def classify(
        self, text: str, extents: Sequence[tuple[int, int]], *, language: str | None = None
    ) -> list[DetectedSpan]:
        """Name the technique of each (start, end). Its confidence is that of the technique."""
        prepared = PreparedArticle(Article("", check_text(text)))
        extents = [(start, end) for start, end in extents]
        for start, end in extents:
            if not 0 <= start < end <= len(text):
                raise UserError(f"{start} to {end} is no span of a text of {len(text)} characters")
        if not extents:
            return []
        language = self._stated_language(language) or self._guessed_language(prepared)
        clean_extents = list(map(prepared.clean.to_clean, extents))
        named = self.model.classify(prepared.text, clean_extents, language)
        return [
            replace(prepared.restore_span(span), start=start, end=end, text=text[start:end])
            for span, (start, end) in zip(named, extents, strict=True)
        ]

    def _admit(
        self,
        items: Iterable[tuple[object, object]],
        columns: Columns,
        language: str | None,
        on_fault: Callable[[str], object] | None,
    ) -> Iterator[Admitted]:
        for label, item in items:
            try:
                prepared = PreparedArticle(as_article(label, item, columns))
                admitted = prepared, language or self._guessed_language(prepared)
            except ArticleError as error:
                if on_fault is None:
                    raise
                on_fault(str(error))
            else:
                yield admitted

    def _stated_language(self, language: str | None) -> str | None:
        """The code of the language that the user named. The model must be able to read it."""
        if language is None:
            return None
        code = language_code(language)
        if self.model.languages and code not in self.model.languages:
            raise self._language_error("The text is said to be", code)
        return code

    def _guessed_language(self, prepared: PreparedArticle) -> str | None:
        """The article's language, if it can be told. One that is clearly foreign raises."""
        language, foreign = prepared.judge_language(self.model.languages)
        if foreign:
            id = prepared.article.id
            raise self._language_error(f"{id}: the text is" if id else "The text is", language)
        return language

    def _language_error(self, subject: str, language: str | None) -> LanguageError:
        readable = self.model.languages
        remedy = "Translate it, or train a detector on a corpus in its language."
        folder = released_models().get(MULTILINGUAL)  # A model in MLflow ships without the others.
        others = Manifest.load(folder).languages if folder else ()
        if others and self.name != MULTILINGUAL and (language is None or language in others):
            remedy = f"Use --model {MULTILINGUAL}."
        reads = f"reads only {', '.join(map(language_name, readable))}"
        if len(readable) > MOST_LANGUAGES_NAMED:
            reads = "does not read it"
        return LanguageError(
            f"{subject} in {language_name(language) if language else 'another language'}, and the "
            f"model {self.name} {reads}. {remedy} "
            f"To score it anyway, pass --language {readable[0]} "
            f'(in Python, language="{readable[0]}").'
        )

    def _detect(self, group: list[Admitted], threshold: float | None) -> Iterator[Detection]:
        texts = [Text(prepared.text, prepared.sentences, language) for prepared, language in group]
        findings = self.model.find(texts, threshold)
        in_use = self.model.threshold if threshold is None else float(threshold)
        provenance = Provenance(self.name, self.model.digest, in_use, VERSION)
        for (prepared, language), found in zip(group, findings, strict=True):
            article = prepared.article
            yield Detection(
                article.id,
                article.text,
                spans=tuple(map(prepared.restore_span, found.spans)),
                sentences=tuple(map(prepared.restore_sentence, found.sentences)),
                words=count_words(prepared.text),
                language=language,
                model=provenance,
                fields=article.fields,
                converted=article.converted,
            )


def _groups(articles: Iterable[Admitted]) -> Iterator[list[Admitted]]:
    """Gather short articles to be read together, because the encoder is slow on a few tokens."""
    group: list[Admitted] = []
    characters = 0
    try:
        for prepared, language in articles:
            group.append((prepared, language))
            characters += len(prepared.article.text)
            if characters >= CHARACTERS_AT_ONCE or len(group) >= ARTICLES_AT_ONCE:
                yield group
                group, characters = [], 0
    except ArticleError:
        # The articles before a faulty one still get their results.
        if group:
            yield group
        raise
    if group:
        yield group
