"""A researcher's own corpus, as a shared task, an annotation tool or a script wrote it."""
