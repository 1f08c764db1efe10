"""Errors meant for users. Any other exception is a bug."""


class FlagplotError(Exception):
    """Bad input. The message names the cause, and nothing has changed."""


class Refusal(FlagplotError):
    """An order that the rules do not allow.

    >>> print(Refusal("The fleet has only 12 points.", "CA7"))
    The fleet has only 12 points. (CA7)
    """

    def __init__(self, reason: str, rule: str = "") -> None:
        self.args = self.reason, self.rule = reason, rule

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class Malformed(Refusal):
    """An order that cannot be read."""


class Ambiguous(Refusal):
    """An order that can be read in more than one way."""
