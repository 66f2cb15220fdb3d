"""Where Moodle departs from the LTI standards."""
