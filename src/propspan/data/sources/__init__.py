"""Where the corpora and lexicons come from, and how they are fetched and verified."""
