"""Word lists with scores, from their publishers' formats to one compact form."""
