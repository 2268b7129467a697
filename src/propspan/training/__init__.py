"""One loop for all neural systems, and what a run of any system reads and writes."""
