"""Tools for `create_agent` that find the photo in the conversation."""

from typing import Annotated, Any

from langchain.tools import ToolRuntime
from langchain_core.tools import BaseTool, tool

from dehall.api import Checker
from dehall.integrations.delegate import Delegate
from dehall.integrations.wording import ASK, CHECK
from dehall.toolkit import Toolkit

_HAS_IT = "It already has the photos of the conversation."
_Picture = Annotated[
    int | str | None,
    "Leave it out for the photo under discussion. Else a photo's number in the conversation, from 1, "
    "or a public URL, a data URI or the path of one of your files.",
]
_Result = tuple[str, list[dict[str, Any]]]


def photo_tool(toolkit: Toolkit | None = None, *, backend: Any = None, **options: Any) -> BaseTool:
    """The tool `ask_photo`. The model reads the answer; the reports are the tool message's artifact."""
    delegate = Delegate(Checker(toolkit, **options), backend)

    @tool(description=f"{ASK} {_HAS_IT} It can compare them.", response_format="content_and_artifact")
    def ask_photo(
        question: Annotated[str, "The question, in the user's own words where possible."],
        runtime: ToolRuntime[Any, Any],
        picture: _Picture = None,
    ) -> _Result:
        reply = delegate.ask(runtime.state, question, picture)
        return reply.text, reply.plain_reports

    return ask_photo


def check_tool(toolkit: Toolkit | None = None, *, backend: Any = None, **options: Any) -> BaseTool:
    """The tool `check_photo`. The model reads the verdict and correction; the artifact has the report."""
    delegate = Delegate(Checker(toolkit, **options), backend)

    @tool(description=f"{CHECK} {_HAS_IT}", response_format="content_and_artifact")
    def check_photo(
        text: Annotated[str, "What is said about one photo."],
        runtime: ToolRuntime[Any, Any],
        picture: _Picture = None,
    ) -> _Result:
        reply = delegate.check(runtime.state, text, picture)
        return reply.text, reply.plain_reports

    return check_photo
