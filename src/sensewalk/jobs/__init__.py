"""Each job, described once for the shells over it, and run over a table of rows."""
