"""Synsets, their ids and morphology, compiled from a Princeton-format database."""
