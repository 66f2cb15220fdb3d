"""Estimating what a student knows from their answers."""
