"""Fitting users' own models, and those that ship."""
