"""Measures, and evaluations against gold data."""
