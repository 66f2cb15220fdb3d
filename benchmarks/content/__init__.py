"""How good and how quick the concept forest and the tags are. See docs/benchmarks/content.md."""
