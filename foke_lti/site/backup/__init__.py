"""`foke backup` and `foke restore`. docs/backup.md describes the file."""
