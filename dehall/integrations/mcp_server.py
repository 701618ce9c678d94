"""An MCP server with the tools `ask` and `check`. It needs the `mcp` extra."""

import base64
import itertools
import os
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import Annotated

from anyio import from_thread, to_thread
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ImageContent, TextContent, ToolAnnotations
from pydantic import Field

from dehall.api import Checker, OnStage
from dehall.chat.drawing import MEDIA_TYPE, drawn
from dehall.errors import DeHallError
from dehall.images import Photo
from dehall.integrations.folders import Folders
from dehall.integrations.wording import ASK, CHECK, check_result
from dehall.state import CheckReport, Report, StageEvent

_Image = Annotated[str, Field(description="The picture: its path, a data URI or a public URL.")]


def mcp_server(checker: Checker, folders: Iterable[str | os.PathLike[str]] = ()) -> MCPServer:
    """The server, not yet running. It reads no file outside `folders`."""
    pictures = Folders(folders)
    server = MCPServer("dehall", version=version("dehall"), log_level="WARNING")
    hints = ToolAnnotations(read_only_hint=True)

    async def result(
        context: Context, image: str, work: Callable[[Photo, OnStage], Report | CheckReport]
    ) -> CallToolResult:
        done = itertools.count(1)

        def on_stage(event: StageEvent) -> None:
            from_thread.check_cancelled()
            from_thread.run(context.report_progress, next(done), None, f"{event.stage}: {event.summary}")

        def run() -> CallToolResult:
            photo = pictures.load(image)
            return _result(photo, work(photo, on_stage))

        try:
            return await to_thread.run_sync(run)
        except DeHallError as error:
            raise ToolError(str(error)) from None

    @server.tool(description=f"{ASK} The picture is {pictures.accepted}.", annotations=hints)
    async def ask(
        image: _Image, question: Annotated[str, Field(description="One short question.")], context: Context
    ) -> Annotated[CallToolResult, Report]:
        return await result(context, image, lambda photo, hear: checker.ask(photo, question, on_stage=hear))

    @server.tool(description=f"{CHECK} The picture is {pictures.accepted}.", annotations=hints)
    async def check(
        image: _Image, text: Annotated[str, Field(description="What is said about it.")], context: Context
    ) -> Annotated[CallToolResult, CheckReport]:
        return await result(context, image, lambda photo, hear: checker.check(photo, text, on_stage=hear))

    return server


def _result(photo: Photo, report: Report | CheckReport) -> CallToolResult:
    words = report.answer if isinstance(report, Report) else check_result(report)
    drawing = base64.b64encode(drawn(photo, report)).decode()
    return CallToolResult(
        content=[TextContent(text=words), ImageContent(data=drawing, mime_type=MEDIA_TYPE)],
        structured_content=report.model_dump(mode="json"),
    )
