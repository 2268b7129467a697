"""Write detections as they come, for people and for programs."""
