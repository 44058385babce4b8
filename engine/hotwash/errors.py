"""The one error that bad input raises."""


class HotwashError(ValueError):
    """Input that cannot be used. The message is for the user: it names the cause and the cure."""
