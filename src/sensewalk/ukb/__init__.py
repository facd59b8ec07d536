"""Stand-ins for UKB's three programs, for any graph and any language, and exports in its formats."""
