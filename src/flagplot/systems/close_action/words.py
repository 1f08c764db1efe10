"""Turns of phrase for fleets and ships of any nation."""


def people(fleet: str) -> str:
    """A fleet's name as the subject of a plural verb.

    >>> people("British"), people("American")
    ('The British', 'The Americans')
    """
    return f"The {fleet}s" if fleet.endswith("an") else f"The {fleet}"


def a(ship: str) -> str:
    """A ship's nation and class, with the article.

    >>> a("French 74"), a("American 44"), a("US 44")
    ('a French 74', 'an American 44', 'a US 44')
    """
    return f"an {ship}" if ship[:1] in "AEIO" else f"a {ship}"
