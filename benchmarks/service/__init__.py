"""FOKE as a whole institution uses it: docs/benchmarks/service.md."""
