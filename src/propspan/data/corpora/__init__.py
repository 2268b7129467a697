"""Labelled corpora, read from their publishers' layouts into one document model."""
