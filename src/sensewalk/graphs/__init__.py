"""The relation, gloss and signed graphs of a wordnet."""
