"""Users' documents, and gold data."""
