"""The agents that choose the kind of help: their decisions, training and pages."""
