"""How long bringing a large course into FOKE takes, and how that grows with its size."""
