class BadFile(ValueError):
    """A file that cannot be used. The message is one line, for a teacher, naming the cause."""
