"""The systems that an experiment can name, a folder each.

A system's `__init__.py` holds its `Settings` and imports nothing heavy, so that a config is checked
at once. Its `model.py` holds the model and `train(output, settings, run)`.
"""
