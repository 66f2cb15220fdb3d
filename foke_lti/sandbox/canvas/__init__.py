"""Canvas, as its source and documentation describe it."""
