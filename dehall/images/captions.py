"""The few words that stand beside an element, in a drawing or a terminal."""

from dehall.state import Element, SceneObject


def finding(element: Element) -> str:
    """What the verdict alone does not say, such as 'not found' or 'found: red'."""
    absent = "supported" if element.negated else "contradicted"
    if isinstance(element, SceneObject) and element.verdict == absent:
        return f"not found; instead: {element.found}" if element.found else "not found"
    if element.found:
        return f"found: {element.found}"
    return "not checked" if element.verdict == "unknown" and element.probability is None else ""


def percent(probability: float | None) -> str:
    """Such as '97%'. Rounding never claims certainty."""
    return "" if probability is None else f"{min(probability, 0.99):.0%}"
