"""Scoring texts: sentiment, and counts of a word list."""
