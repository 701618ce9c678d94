"""One exchange with the model, apart from the graph."""

from dehall.images import load_photo
from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.replies import Induced
from dehall.settings import Settings
from dehall.state import Usage


def test_several_pictures_go_in_one_call_each_after_its_name_and_again_in_a_repair(server, photo):
    crop = load_photo(photo.crop((0, 0, 200, 100)), trusted=True)
    server.script("induce_claims", "Nonsense.", {"claims": ["Cats purr."]})
    chat, data = Chat(Settings(**server.options), None), {"question": "Why?", "facts": {}}
    pictures = {"photo": photo, "crop of <image>": crop}
    assert chat.ask("induce_claims", data, Induced, lambda reply: reply.claims, Usage(), pictures)
    first, repair = server.requests
    assert [part["type"] for part in first.parts] == ["text", "image_url", "text", "image_url", "text"]
    assert first.names == repair.names == ["photo", "crop of \\u003cimage>"]
    assert first.images == repair.images == [photo.data_uri, crop.data_uri]
