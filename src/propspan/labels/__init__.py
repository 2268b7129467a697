"""The shared tasks' tab-separated label files."""

from propspan.labels.sentences import read_sentence_labels, write_sentence_labels
from propspan.labels.spans import read_spans, write_spans

__all__ = ["read_sentence_labels", "read_spans", "write_sentence_labels", "write_spans"]
