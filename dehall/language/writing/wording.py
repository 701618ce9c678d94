"""Put what was found of some writing into words."""

from dehall.state import Writing


def quoted(text: str) -> str:
    """What a picture says, as a quotation on one line."""
    return (
        "“"
        + " / ".join(" ".join(row.split()) for row in text.splitlines()).replace("”", '"').rstrip(".")
        + "”"
    )


def what_is_written(writing: Writing) -> str:
    """A sentence on whether the picture says this, and what it says instead."""
    subject = f"The {writing.label} is" if writing.label else "It says"
    there = (writing.verdict == "supported") != writing.negated
    if not writing.text:
        return (
            "There is writing in the picture."
            if there
            else "There is no writing that I can find in the picture."
        )
    if there:
        return f"{subject} {quoted(writing.found or writing.text)}."
    if writing.found:
        return f"{subject} {quoted(writing.found)}, not {quoted(writing.text)}."
    return (
        f"{subject} not {quoted(writing.text)}."
        if writing.label
        else f"I can find no {quoted(writing.text)} written in the picture."
    )
