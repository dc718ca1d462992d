"""One module for each command, with what it prints."""
