"""Each job, described once for the shells over it."""
