"""Word lists and lexicons, in other tools' formats."""
