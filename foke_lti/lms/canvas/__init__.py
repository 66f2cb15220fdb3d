"""Where Canvas departs from the LTI standards."""
