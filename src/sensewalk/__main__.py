"""`python -m sensewalk`."""

from sensewalk.cli.main import main

if __name__ == "__main__":
    main()
