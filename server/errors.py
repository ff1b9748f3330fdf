"""The error that the command line prints as it is, with no traceback."""


class SetupError(Exception):
    """Something about this machine or these flags needs mending. The message tells the user what."""
