"""The detector's encoder, its adapters and its 8-bit arithmetic."""
