"""Sentence encoders and chat models."""
