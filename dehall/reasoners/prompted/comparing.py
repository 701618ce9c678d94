"""One answer about several photos, from a model that sees them together with what was verified in each."""

from collections.abc import Mapping

from dehall.images import Photo
from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.replies import Reply, Words
from dehall.reasoners.prompted.scenes import findings
from dehall.state import Report, Usage


class Compared(Reply):
    answer: Words
    agrees: bool = False


def compare(
    chat: Chat,
    question: str,
    photos: Mapping[int, Photo],
    reports: Mapping[int, Report],
    worked_out: str,
    usage: Usage,
) -> tuple[str, bool]:
    """The answer, and whether it says just what was worked out from the reports."""
    listed = [
        {
            "photo": number,
            "asked": each.question,
            "answered": each.answer,
            "facts": findings(each.scene_graph),
        }
        for number, each in sorted(reports.items())
    ]
    data = {"question": question, "photos": listed, "worked_out": worked_out}
    named = {f"photo {number}": photos[number] for number in sorted(photos)}
    return chat.ask("compare", data, Compared, lambda reply: (reply.answer, reply.agrees), usage, named)
