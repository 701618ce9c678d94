"""Through the official SDK's client."""

import asyncio
import base64
import io
import os
import sys

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image

from dehall import Checker, CheckReport, Report
from dehall.errors import SetupError
from dehall.integrations.mcp_server import mcp_server
from tests.support.chat import PERCEPTION, data_uri, fake_toolkit, png
from tests.support.chat_server import ChatServer


@pytest.fixture
def folder(tmp_path):
    """An open folder, beside a private one whose name begins the same."""
    for name, colour in [("open/a dog.png", "blue"), ("open-not/private.png", "green")]:
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(png(colour))
    (tmp_path / "open/link.png").symlink_to(tmp_path / "open-not/private.png")
    (tmp_path / "open/loop").symlink_to("loop")
    os.mkfifo(tmp_path / "open/pipe")
    return tmp_path / "open"


def call(server, tool, heard=None, **arguments):
    async def hear(progress, total, message):
        heard.append(message)

    async def run():
        async with Client(server) as client:
            return await client.call_tool(tool, arguments, progress_callback=None if heard is None else hear)

    return asyncio.run(run())


def fake(*folders):
    return mcp_server(Checker(fake_toolkit()), folders)


def test_both_tools_describe_their_input_and_report(folder):
    async def listed():
        async with Client(fake(folder)) as client:
            return (await client.list_tools()).tools

    ask, check = asyncio.run(listed())
    assert (ask.input_schema["required"], check.input_schema["required"]) == (
        ["image", "question"],
        ["image", "text"],
    )
    assert "conflicts" in ask.output_schema["properties"] and str(folder) in check.description


def test_ask_gives_the_answer_its_report_the_drawing_and_its_progress():
    heard = []
    result = call(fake(), "ask", heard, image=data_uri(), question="What colour is the bicycle?")
    words, drawing = result.content
    assert words.text == Report.model_validate(result.structured_content).answer
    assert words.text.startswith("There is no bicycle")
    assert Image.open(io.BytesIO(base64.b64decode(drawing.data))).get_format_mimetype() == drawing.mime_type
    assert [line.partition(":")[0] for line in heard] == PERCEPTION


def test_check_says_what_is_false():
    result = call(fake(), "check", image=data_uri("blue"), text="A dog. A bicycle.")
    assert CheckReport.model_validate(result.structured_content).verdict == "contradicted"
    assert result.content[0].text.startswith("Verdict: contradicted.\nFalse: bicycle (not in the picture")


def test_a_file_in_an_open_folder_is_read_by_any_of_its_names(folder):
    file = folder / "a dog.png"
    for name in (file.name, str(file), file.as_uri()):
        assert call(fake(folder), "ask", image=name, question="Colour?").content[0].text == "It is blue."


@pytest.mark.parametrize(
    "name", ["../open-not/private.png", "{}-not/private.png", "{}-not/gone.png", "link.png", "a\0b"]
)
def test_nothing_outside_is_read_or_shown_to_exist(folder, name):
    result = call(fake(folder), "ask", image=name.format(folder), question="Colour?")
    assert result.is_error and "not open to this server" in result.content[0].text


@pytest.mark.parametrize("name", ["gone.png", "pipe", "loop", ".", "x" * 5000, ""], ids=lambda name: name[:9])
def test_what_is_no_file_is_an_error_that_names_the_cause(folder, name):
    result = call(fake(folder), "ask", image=name, question="Colour?")
    assert result.is_error and ("Give a path under" if name else "No image") in result.content[0].text


def test_with_no_folder_no_file_is_read(folder):
    assert call(fake(), "ask", image=str(folder / "a dog.png"), question="Colour?").is_error
    with pytest.raises(SetupError, match="not a folder"):
        fake(folder / "gone")


def test_the_command_speaks_on_standard_input_and_output(folder):
    with ChatServer() as model:
        model.script("perceive", {"draft": "Blue."})
        options = ["--model=openai:m", f"--base-url={model.url}", "--detector=off", "--matcher=off"]
        words = ["-m", "dehall", "mcp", str(folder), *options]
        server = StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))
        result = call(server, "ask", image="a dog.png", question="Colour?")
    assert result.structured_content["answer"].startswith("Blue.")
