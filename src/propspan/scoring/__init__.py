"""The shared tasks' metrics. Nothing here knows of models."""
