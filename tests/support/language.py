"""Short notations for the language tests' tables."""

from pathlib import Path

from dehall.language import correct_text, read_question, read_text, revise_question


def summary(reading):
    """The elements in a line, the asked ones behind a question mark: 'car; ?red car'."""
    scene = reading.scene
    parts = [element for element in scene.elements if element.kind != "clause"]
    return "; ".join("?" * (element.role == "asked") + scene.describe(element) for element in parts)


def contradict(text, scene, findings):
    """Mark the elements whose words are listed: 'dog, red=blue' finds no dog, and blue in place of red."""
    for finding in filter(None, findings.split(", ")):
        words, _, found = finding.partition("=")
        hits = [element for element in scene.elements if _words(text, element) == words]
        assert hits, f"no element for {words!r}"
        for element in hits:
            element.verdict, element.found = "contradicted", found or None
    return scene


def _words(text, element):
    """A clause goes by its id."""
    return element.id if element.kind == "clause" else text[slice(*element.span)].lower()


def revised(question, findings):
    return revise_question(question, contradict(question, read_question(question).scene, findings))


def corrected(text, findings):
    reading = read_text(text)
    return correct_text(text, contradict(text, reading.scene, findings), reading.claims)


def verdict_line(reading):
    """A question's form and flags: 'yes_no complete'."""
    flags = {
        "complete": reading.complete,
        "any": reading.any_of,
        "knowledge": reading.needs_knowledge,
        "unanswerable": reading.unanswerable,
        "foreign": not reading.analysed,
    }
    return " ".join([reading.form, *(name for name, on in flags.items() if on)])


def cases(name):
    """The rows of a table in tests/language/cases: cells between bars, with '-' for an empty one."""
    lines = (Path(__file__).parents[1] / "language" / "cases" / f"{name}.txt").read_text("utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if line and not line.startswith("#")]
    return [tuple("" if cell == "-" else cell.replace("\\n", "\n") for cell in row) for row in rows]
