"""The command line: parse, call, print. Commands import their job when they run, so --help is instant."""
