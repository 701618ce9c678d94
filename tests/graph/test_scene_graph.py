"""Joining two scene graphs, whose ids and descriptions may collide."""

from hypothesis import given, settings
from hypothesis import strategies as st

from dehall.state import Attribute, Clause, Count, Relation, SceneGraph, SceneObject, Writing

IDS = ["o1", "o2", "a1", "a2", "s1", "s2", "s3", "s4", "c1", "r1", "w1", "k1"]


@st.composite
def scenes(draw):
    ids, some = iter(draw(st.permutations(IDS))), range(draw(st.integers(0, 2)))
    labels = draw(st.lists(st.sampled_from(["car", "red car", "car on car"]), min_size=1, max_size=3))
    things = [SceneObject(id=next(ids), label=label) for label in labels]
    owner = st.sampled_from([thing.id for thing in things])
    things[-1].other_than = [thing.id for thing in things[:-1] if draw(st.booleans())]
    traits = [Attribute(id=next(ids), object_id=draw(owner), value="red") for _ in some]
    links = [
        Relation(id=next(ids), subject_id=draw(owner), predicate="on", object_id=draw(owner)) for _ in some
    ]
    among = [each.id for each in traits + links if draw(st.booleans())]
    count = Count(id=next(ids), object_id=draw(owner), value=2, among=among)
    writing = Writing(id=next(ids), text=draw(st.sampled_from(["STOP", "GO"])))
    clause = Clause(id=next(ids), text=draw(st.sampled_from(["It rains.", "It is red."])), parts=among)
    return SceneGraph.of([*things, *traits, *links, count, writing, clause])


def statements(scene):
    return {(each.kind, scene.describe(each)) for each in scene.elements}


@settings(derandomize=True)
@given(scenes(), scenes())
def test_a_join_is_valid_and_holds_both(first, second):
    joined = first.with_seen(second)
    assert SceneGraph.model_validate_json(joined.model_dump_json()) == joined
    assert all(each in joined.elements for each in first.elements)
    assert statements(joined) == statements(first) | statements(second)
    assert joined.with_seen(second) == joined
    details = {each.id for each in joined.attributes + joined.relations}
    assert all(set(each.among) <= details for each in joined.counts)
    assert all(set(each.parts) <= details for each in joined.clauses)


def test_the_other_one_stays_another():
    pair = [SceneObject(id="a", label="bus"), SceneObject(id="b", label="bus", other_than=["a"])]
    joined = SceneGraph(objects=[SceneObject(id="o1", label="bus")]).with_seen(SceneGraph(objects=pair))
    assert [(each.id, each.other_than) for each in joined.objects] == [("o1", []), ("s1", ["o1"])]
