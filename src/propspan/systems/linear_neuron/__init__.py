"""Mapes et al. (2019): an encoder with one linear output, cut at a low threshold."""

from propspan.systems import sentence_classifier


class Settings(sentence_classifier.Settings):
    """The linear neuron has the settings of the sentence classifier."""
