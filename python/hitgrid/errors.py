"""The errors that this package adds to Gymnasium's."""


class ServerError(RuntimeError):
    """The server could not be found or started, or has died. The environment is of no further use."""


class RequestError(ValueError):
    """An option, action or snapshot was refused. The environment is as it was."""
