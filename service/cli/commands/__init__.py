"""One module for each subcommand, named after it and exposing it as `command`."""
