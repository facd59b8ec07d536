"""What the text path needs to know of a language. Its English is all in `en`."""
