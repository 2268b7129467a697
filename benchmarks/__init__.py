"""What `make benchmark` measures. Each module with `rows` fills one table of docs/speed.md."""
