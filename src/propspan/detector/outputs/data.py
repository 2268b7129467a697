"""Names that have moved."""

from propspan.detector.outputs.json_lines import json_id, write_json_lines
from propspan.detector.outputs.recognition import holds_results

__all__ = ["holds_results", "json_id", "write_json_lines"]
