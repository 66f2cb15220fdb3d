"""Connectors: what students do in the LMS's own activities, pulled into the evidence log."""
