"""What the papers claim, and whether our runs bear it out."""
