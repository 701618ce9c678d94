"""The card's script in Chromium. A few lines stand in for React and the page's SDK."""

import httpx
import pytest

from tests.support.browser import MARKUP, chromium
from tests.support.chat import picture

HOST = """([html, values]) => {
  const createElement = (type, props, ...children) => {
    if (typeof type === "function") return type(props);
    const { style, key, ...rest } = props ?? {}, element = Object.assign(document.createElement(type), rest);
    Object.assign(element.style, style);
    element.append(...children.flat().filter(Boolean));
    return element;
  };
  window[Symbol.for("LGUI_REQUIRE")] = () => ({ createElement, useStreamContext: () => values });
  window[Symbol.for("LGUI_EXT_STORE")] = { respond: (id, card, at) => at.append(card(values.ui[0].props)) };
  const script = document.createRange().createContextualFragment(html.replace("{{shadowRootId}}", "host"));
  document.getElementById("host").attachShadow({ mode: "open" }).append(script);
}"""


def test_the_card_puts_each_box_on_its_photo_and_tells_the_stages_as_text(client, thread, url):
    content = [{"type": "text", "text": f"Is the bicycle by a motorcycle? {MARKUP}"}, picture()]
    values = client.runs.wait(thread, "agent", input={"messages": [{"type": "human", "content": content}]})
    html = httpx.post(f"{url}/ui/agent", json={"name": "card"}).text
    with chromium() as browser:
        page = browser.new_page()
        page.set_content("<div id=host></div>")
        page.evaluate(HOST, [html, values])
        page.locator("img").evaluate("image => { image.style.width = '640px'; return image.decode(); }")
        photo, box = page.locator("img").bounding_box(), page.locator(".box").bounding_box()
        assert (box["x"] - photo["x"]) / photo["width"] == pytest.approx(4 / 64, abs=0.01)
        assert box["width"] / photo["width"] == pytest.approx(56 / 64, abs=0.01)
        assert "motorcycle" in page.locator(".box").inner_text()
        stages = page.locator("li").all_inner_texts()
    assert stages[1].startswith("Checked the photo: bicycle (not in the picture") and MARKUP in stages[2]
