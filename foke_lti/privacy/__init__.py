"""What FOKE holds about people: its export, its erasure, how long it stays, and who did what."""
