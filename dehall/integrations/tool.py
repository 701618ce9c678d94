"""A tool for `create_agent` that finds the photo in the conversation."""

from typing import Annotated, Any

from langchain.tools import ToolRuntime
from langchain_core.tools import BaseTool, tool

from dehall.api import Checker
from dehall.integrations.delegate import DESCRIPTION, delegate
from dehall.toolkit import Toolkit


def photo_tool(toolkit: Toolkit | None = None, **options: Any) -> BaseTool:
    """The tool `ask_photo`. The model reads the answer; the reports are the tool message's artifact."""
    checker = Checker(toolkit, **options)

    @tool(description=DESCRIPTION, response_format="content_and_artifact")
    def ask_photo(
        question: Annotated[str, "The question, in the user's own words where possible."],
        runtime: ToolRuntime[Any, Any],
    ) -> tuple[str, list[dict[str, Any]]]:
        reply = delegate(checker, runtime.state["messages"], question)
        return reply.text, reply.plain_reports

    return ask_photo
