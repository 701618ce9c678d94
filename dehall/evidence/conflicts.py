"""Name the premises that the photo contradicts."""

from dehall.state import Conflict, SceneGraph


def find_conflicts(scene: SceneGraph) -> list[Conflict]:
    return [
        Conflict(
            kind=e.kind,
            said=scene.describe(e),
            found=e.found,
            element_id=e.id,
            message=f"There is no {scene.describe(e)} in the picture.",
        )
        for e in scene.elements
        if e.role == "presumed" and e.verdict == "contradicted"
    ]
