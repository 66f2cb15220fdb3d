"""A teacher's way through FOKE: set-up, the week, the inbox, groups, and the tabs."""
