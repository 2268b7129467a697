"""Our own detector, as it runs for users. `propspan.systems.detector` trains it."""
