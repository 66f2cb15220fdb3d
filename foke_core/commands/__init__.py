"""The `foke` commands that run the engine on files."""
