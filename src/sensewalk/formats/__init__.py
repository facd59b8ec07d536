"""Files to plain records, and back."""
