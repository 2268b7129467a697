"""The study's data, from downloads to corpora, lexicons and cached features."""
