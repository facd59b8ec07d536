"""Textual entailment, and checking claims and novelty against documents."""
