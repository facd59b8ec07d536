"""What usage says of words and senses: vectors and frequencies that ship, and the neural extra's models."""
