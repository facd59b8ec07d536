"""What the text path needs to know of a language. All that is English is in `en`."""
