"""Measure a trained detector further, and pack it into the package with its model card."""
