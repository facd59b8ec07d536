"""The engine: personalised PageRank and signed propagation on any graph. No linguistics."""
