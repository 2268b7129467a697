"""What the scores do not tell: which errors a system makes, and what the features carry."""
