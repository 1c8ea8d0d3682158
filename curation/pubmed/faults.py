"""How a request can fail. Messages are safe to show: none holds the key or a raw reply."""

from extraction.errors import UserError


class Fault(UserError):
    """Another try, or a smaller request, may work."""


class Rejected(Fault):
    """NCBI is up, but did not take this request."""


class Unreachable(Fault):
    """No connection came about."""


class Throttled(Fault):
    """NCBI asked for a pause, which all requests now keep."""


class Misconfigured(Fault):
    """No request will work until a setting is changed."""
