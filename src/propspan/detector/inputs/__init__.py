"""Users' files as a stream of articles: text, JSON Lines and CSV, alone or in folders."""
