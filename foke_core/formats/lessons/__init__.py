"""Course material: each reader turns its format into sections of rich text."""
