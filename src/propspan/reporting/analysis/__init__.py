"""What the scores do not tell: what a corpus holds, what features carry, which errors are made."""
