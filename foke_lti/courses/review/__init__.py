"""A teacher's review of proposed tags."""
