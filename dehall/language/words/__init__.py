"""Word lists. An underscore joins the words of one entry."""


def listed(text: str) -> tuple[str, ...]:
    return tuple(word.replace("_", " ") for word in text.split())


def words(text: str) -> frozenset[str]:
    return frozenset(listed(text))


def table(text: str) -> dict[str, str]:
    """From rows of 'value: word word', ended by semicolons, to the value of each word."""
    rows = (row.split(":") for row in text.split(";") if row.strip())
    return {word: value.strip() for value, members in rows for word in listed(members)}
