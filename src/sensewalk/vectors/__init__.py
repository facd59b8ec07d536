"""From text to seeds to personalised PageRank vectors (PPVs)."""
