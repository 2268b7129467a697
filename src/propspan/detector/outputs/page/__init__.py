"""The parts of the highlighted view, and the look that all our pages share."""
