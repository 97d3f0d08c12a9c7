"""Time every job beside its baseline. `python -m benchmarks --help` says how."""
