"""Parts that several systems use."""
