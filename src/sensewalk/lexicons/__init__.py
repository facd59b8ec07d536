"""Ranking senses and words by polarity, or by any other property."""
