"""The agents that choose the kind of help."""
