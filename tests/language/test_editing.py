import pytest

from dehall.language import correct_text, read_text, resolve_references, statement_of
from dehall.state import Exchange
from tests.support.language import cases, corrected, revised


@pytest.mark.parametrize(("question", "findings", "expected"), cases("revisions"))
def test_revises(question, findings, expected):
    assert revised(question, findings) == expected


def test_what_is_asked_is_never_revised():
    assert revised("Is there a red car?", "car=bus, red=blue") == "Is there a red car?"


@pytest.mark.parametrize(("text", "findings", "expected"), cases("corrections"))
def test_corrects(text, findings, expected):
    assert corrected(text, findings) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A zebra grazes. Zebras are native to Asia. It is calm.", "A zebra grazes. It is calm."),
        ("A zebra grazes. Zebras are native to Asia. A man waves.", "A zebra grazes. A man waves."),
        ("This is a cow, which is the tallest animal in the world.", "This is a cow."),
        ("A cat sleeps, but cats are nocturnal.", "A cat sleeps."),
        ("The Eiffel Tower was built in 1920.", "Nothing in the text could be confirmed."),
    ],
)
def test_a_false_claim_is_removed(text, expected):
    reading = read_text(text)
    for claim in reading.claims:
        claim.verdict = "contradicted"
    assert correct_text(text, reading.scene, reading.claims) == expected


BICYCLE = [("What colour is the bicycle?", "There is no bicycle in the picture. The motorcycle is red.")]
DOGS = [("How many dogs are there?", "Two.")]
HOLDING = [("What is the man holding?", "The man is holding an umbrella.")]
CAT = [("Is there a cat?", "Yes, there is a cat.")]
CAR = [("What color is the car?", "The car is red.")]


@pytest.mark.parametrize(
    ("history", "question", "expected"),
    [
        (BICYCLE, "Where is it?", "Where is the motorcycle?"),
        (BICYCLE, "What brand is that one?", "What brand is the motorcycle?"),
        (BICYCLE, "What colour is its seat?", "What colour is the motorcycle's seat?"),
        (BICYCLE, "and the bench?", "What colour is the bench?"),
        (BICYCLE, "Is that red?", "Is the motorcycle red?"),
        (BICYCLE, "Is it on the left of the bench?", "Is the motorcycle on the left of the bench?"),
        (BICYCLE, "how about its wheels", "What colour are the motorcycle's wheels?"),
        (BICYCLE, "How many are there?", "How many motorcycles are there?"),
        (DOGS, "What color are they?", "What color are the dogs?"),
        (DOGS, "What about cats?", "How many cats are there?"),
        (DOGS, "Is the other one black?", "Is the other dog black?"),
        (DOGS, "what are their names", "what are the dogs' names"),
        (HOLDING, "What color is it?", "What color is the umbrella?"),
        (HOLDING, "Is his hat red?", "Is the man's hat red?"),
        (CAT, "and the dogs?", "Are there dogs?"),
        (CAT, "Is the dog next to it?", "Is the dog next to the cat?"),
        ([*CAR, ("Is there a dog?", "No.")], "Where is it?", "Where is the car?"),
        ([*CAR, ("and the bus?", "The bus is blue.")], "and the truck?", "What color is the truck?"),
    ],
)
def test_resolves_references(history, question, expected):
    assert resolve_references(question, [Exchange(question=q, answer=a) for q, a in history]) == expected


@pytest.mark.parametrize(
    "question",
    [
        "is it raining",
        "What time is it?",
        "What is this?",
        "Is there a dog and is it black?",
        "Is the woman holding her bag?",
        "¿De qué color es?",
    ],
)
def test_leaves_what_does_not_point_back(question):
    assert resolve_references(question, [Exchange(question=q, answer=a) for q, a in BICYCLE]) == question


def test_without_history_nothing_is_resolved():
    assert resolve_references("Where is it?", []) == "Where is it?"


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("What do cats eat?", "fish", "Cats eat fish."),
        ("What does the giraffe eat?", "Leaves.", "A giraffe eats leaves."),
        ("What is the hydrant used for?", "fighting fires", "A hydrant is used for fighting fires."),
        ("What is a hydrant used for?", "To fight fires.", "A hydrant is used to fight fires."),
        ("Where do zebras live?", "Africa", "Zebras live in Africa."),
        ("Which country is pizza from?", "Italy", "Pizza is from Italy."),
        ("Who invented the telephone?", "Alexander Bell", "Alexander Bell invented the telephone."),
        ("When was the Eiffel Tower built?", "1889", "The Eiffel Tower was built in 1889."),
        ("How many legs does a spider have?", "eight", "A spider has eight legs."),
        ("Why is the sky blue?", "because light scatters", "The sky is blue because light scatters."),
        ("Does a cat have whiskers?", "yes", "A cat has whiskers."),
        ("Can dogs eat chocolate?", "No.", "Dogs cannot eat chocolate."),
        ("Is a tomato a fruit?", "Yes, it is.", "A tomato is a fruit."),
        ("What do cats eat?", "Most cats eat fish.", "Most cats eat fish."),
    ],
)
def test_statement_of(question, answer, expected):
    assert statement_of(question, answer) == expected
