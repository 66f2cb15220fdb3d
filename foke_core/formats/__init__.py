"""Readers for the files that teachers upload, a module per format."""
