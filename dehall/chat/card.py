"""What agent-chat-ui needs to draw an answer's card. It holds no pixels: the page has the user's own."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AnyMessage
from langgraph.channels import DeltaChannel

from dehall.chat.turn import Job, Outcome
from dehall.images.messages import read_content
from dehall.state import Box
from dehall.views.findings import findings_of

Entry = dict[str, Any]


def _latest_of_each(entries: list[Entry], writes: Sequence[list[Entry]]) -> list[Entry]:
    return list({entry["id"]: entry for written in (entries, *writes) for entry in written}.values())


CHANNEL: Any = DeltaChannel(_latest_of_each)


def entry(
    answer_id: str, messages: Sequence[AnyMessage], jobs: Sequence[Job], done: Sequence[Outcome]
) -> Entry:
    """A UI message in LangGraph's format, for the component in `card.js`."""
    places = {
        each.source: {"message": message.id, "index": index}
        for message in messages
        for index, each in enumerate(file for file in read_content(message)[1] if file.is_image)
    }
    photos: list[Entry] = [{"number": job.number, **places.get(job.photo.source, {})} for job in jobs]
    for photo, report in zip(photos, done, strict=False):
        if not isinstance(report, str):
            labels: dict[Box, list[Entry]] = {}
            for finding in findings_of(report):
                for box in finding.boxes if finding.drawn else ():
                    labels.setdefault(box, []).append({"words": finding.headline, "status": finding.status})
            photo["size"] = list(report.image_size)
            photo["boxes"] = [{"box": list(box), "labels": each} for box, each in labels.items()]
    props = {"answer": answer_id, "photos": photos}
    return {
        "type": "ui",
        "id": f"card-{answer_id}",
        "name": "card",
        "props": props,
        "metadata": {"message_id": answer_id},
    }
