"""Questions about meaning, answered by personalised PageRank over WordNet."""
