"""The error that ends a command with a message and exit status 2."""


class Unusable(Exception):
    """An input, a setting or the machine cannot be used. The message names the cause and the remedy."""
