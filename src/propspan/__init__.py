"""Find propaganda in news text: which sentences, which spans, which technique."""
