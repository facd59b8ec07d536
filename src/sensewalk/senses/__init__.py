"""Word sense disambiguation, of texts and of the glosses themselves."""
