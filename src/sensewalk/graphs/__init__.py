"""The relation, gloss, signed and weighted graphs of a wordnet."""
