"""Whether a text entails a hypothesis: alignment, features and models."""
