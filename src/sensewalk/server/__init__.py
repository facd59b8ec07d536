"""The workbench and the API, for the computer that they run on."""
