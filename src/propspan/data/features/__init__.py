"""Per-sentence features, computed once for a corpus and cached."""
