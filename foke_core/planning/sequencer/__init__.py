"""Chooses the next reading from what readers said: too easy, learned something, or too hard."""
