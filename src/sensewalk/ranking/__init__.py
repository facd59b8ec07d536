"""Lexicons: synsets ranked by a property."""
