"""The catalogues and formats of each language but English."""
