"""Stage 2: check each element with the vision tools."""

from dehall.graph.perceive import of_text
from dehall.graph.stage import Run, Update, tally
from dehall.reasoners import Needs


def verify_scene(run: Run) -> Update:
    """Give each element of the scene graph a verdict, with its evidence."""
    turn, needs, update = run.turn, run.state.needs, {}
    if run.state.text and needs.scene:
        # What "a cat or a dog" states depends on which is there.
        run.fetch(needs)
        update, needs = of_text(run, run.kit.reasoner.read(turn)), Needs()
        turn.scene, turn.fetched = update["scene_graph"], None
        del update["claims"]
    turn.scene = run.verifier.verify(turn.scene)
    summary = tally((each.verdict for each in turn.scene.elements), "nothing to check")
    return update | run.fetch(needs) | {"summary": summary}
