"""How close in meaning two synsets, words or texts are."""
