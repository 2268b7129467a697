"""What every layer shares: the document model, sentences, errors, settings and digests."""
