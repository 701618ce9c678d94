"""Stage 2: check each element with the vision tools."""

from dehall.graph.stage import Run, Update, tally


def verify_scene(run: Run) -> Update:
    """Give each element of the scene graph a verdict, with its evidence."""
    scene = run.turn.verify(run.turn.scene)
    return {"scene_graph": scene, "summary": tally([e.verdict for e in scene.elements], "nothing to check")}
