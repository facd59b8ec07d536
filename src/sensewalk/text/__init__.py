"""Sentences, words, lemmas, multiwords and entities of English text."""
