"""Concept trees and their prerequisites, built from a course's lessons."""
