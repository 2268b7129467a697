"""From runs to scores, and from scores to tables."""
