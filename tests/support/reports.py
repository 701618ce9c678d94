"""Reports with one of everything, about scikit-image's motorcycle, for the tests of what shows them."""

from dehall.state import (
    Attribute,
    CheckReport,
    Claim,
    Clause,
    Conflict,
    Count,
    Evidence,
    Relation,
    Report,
    SceneGraph,
    SceneObject,
    Source,
    Unread,
    Writing,
)

SIZE = (741, 500)
MOTORCYCLE = (115, 72, 688, 452)
BENCH = (38, 105, 290, 305)
TEXT = "A blue motorcycle stands by a bicycle. Motorcycles have two wheels."


def scene():
    return SceneGraph(
        objects=[
            SceneObject(
                id="o1",
                label="bicycle",
                verdict="contradicted",
                probability=0.03,
                confidence=0.97,
                found="motorcycle",
                span=(30, 37),
                evidence=[Evidence(tool="detector", score=0.04)],
            ),
            SceneObject(
                id="o2",
                label="motorcycle",
                verdict="supported",
                probability=0.999,
                confidence=0.999,
                boxes=[MOTORCYCLE],
                span=(7, 17),
                evidence=[Evidence(tool="detector", score=0.98, boxes=[MOTORCYCLE])],
            ),
            SceneObject(id="o3", label="bench", probability=0.55, confidence=0.55, boxes=[BENCH]),
        ],
        attributes=[
            Attribute(
                id="a1",
                object_id="o2",
                value="blue",
                verdict="contradicted",
                probability=0.09,
                confidence=0.91,
                found="red",
                span=(2, 6),
                evidence=[Evidence(tool="matcher", score=0.06, boxes=[MOTORCYCLE], note="on the crop")],
            )
        ],
        counts=[
            Count(id="c1", object_id="o2", value=1, verdict="supported", probability=0.9, confidence=0.9)
        ],
        relations=[Relation(id="r1", subject_id="o2", predicate="by", object_id="o1", span=(7, 37))],
    )


def claims():
    source = Source(
        title="Motorcycle", text="A two-wheeled motor vehicle.", url="https://wiki.test/Motorcycle"
    )
    return [
        Claim(
            id="k1",
            text="Motorcycles have two wheels.",
            span=(39, 67),
            verdict="supported",
            confidence=0.93,
            status="judged",
            evidence=[source],
        ),
        Claim(id="k2", text="Benches are for sitting.", status="nothing_found"),
    ]


def answered():
    problem = "There is no bicycle in the picture."
    return Report(
        image_size=SIZE,
        scene_graph=scene(),
        claims=claims(),
        question="What colour is the bicycle?",
        revised_question="What colour is the motorcycle?",
        conflicts=[
            Conflict(kind="object", said="bicycle", found="motorcycle", element_id="o1", message=problem)
        ],
        answer=f"{problem} The motorcycle is red.",
        confidence=0.88,
    )


def checked():
    return CheckReport(
        image_size=SIZE,
        scene_graph=scene(),
        claims=claims(),
        text=TEXT,
        verdict="contradicted",
        unchecked=["The matcher failed."],
        corrected_text="A red motorcycle stands. Motorcycles have two wheels.",
    )


def shop_front():
    sign = Writing(
        id="w1",
        text="STOP",
        found="EPPING",
        verdict="contradicted",
        confidence=0.96,
        span=(14, 18),
        boxes=[(300, 20, 420, 60)],
        evidence=[Evidence(tool="reader", score=0.98)],
    )
    rain = Clause(id="s1", text="It is raining.", span=(20, 34), probability=0.6, belief=0.9, by_tools=0.1)
    return CheckReport(
        image_size=SIZE,
        scene_graph=SceneGraph(writings=[sign], clauses=[rain]),
        text="The sign says STOP. It is raining. Il pleut.",
        unread=[Unread(span=(35, 44), reason="it is not in English")],
        unchecked=["Unchecked: “Il pleut.”, because it is not in English."],
        verdict="contradicted",
        corrected_text="The sign says EPPING. It is raining. Il pleut.",
    )
