"""Detecting over a collection in shards, each a job of its own."""
