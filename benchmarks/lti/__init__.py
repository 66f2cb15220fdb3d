"""Launch speed against stock pylti1p3, and grades through faults. See docs/benchmarks/lti.md."""
