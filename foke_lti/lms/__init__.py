"""Institutions, registrations, the LTI protocol, LMS service clients and the grade outbox."""
