"""Plain typed data: the scene graph, claims, reports and stage events."""

from dehall.state.claims import Claim, Source
from dehall.state.events import Stage, StageEvent
from dehall.state.report import CheckReport, Conflict, Exchange, Report, Unread, Usage
from dehall.state.scene import (
    Attribute,
    Box,
    Clause,
    Count,
    Element,
    Evidence,
    Relation,
    Role,
    SceneGraph,
    SceneObject,
    Span,
    Verdict,
    Writing,
    Written,
)

__all__ = [
    "Attribute",
    "Box",
    "CheckReport",
    "Claim",
    "Clause",
    "Conflict",
    "Count",
    "Element",
    "Evidence",
    "Exchange",
    "Relation",
    "Report",
    "Role",
    "SceneGraph",
    "SceneObject",
    "Source",
    "Span",
    "Stage",
    "StageEvent",
    "Unread",
    "Usage",
    "Verdict",
    "Writing",
    "Written",
]
