"""A researcher's own corpus: a folder in the SemEval layout, from brat, or of JSON Lines."""
