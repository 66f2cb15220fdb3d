"""What GASKT and GTRKT share: the graph, the search of the past, and training."""
