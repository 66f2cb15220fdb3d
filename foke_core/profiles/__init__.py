"""Learner profiles and the learner-concept graph embedding."""
