"""What the two models of Basseto et al. share: words, candidate spans, and scores of spans."""
