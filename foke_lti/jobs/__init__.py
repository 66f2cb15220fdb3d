"""Background work that the database remembers until a worker has done it."""
