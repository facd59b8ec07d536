"""Checking claims against documents, and finding what is new."""
