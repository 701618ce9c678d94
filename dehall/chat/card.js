// An answer's card in agent-chat-ui: each photo with its boxes, and the stages in plain words.
// It is one function, which the page calls with the id of the element to draw in.
function (hostId) {
  const use = window[Symbol.for("LGUI_REQUIRE")];
  const h = use("react").createElement;
  const { useStreamContext } = use("@langchain/langgraph-sdk/react-ui");
  const COLOURS = { supported: "#15803d", contradicted: "#b91c1c", unknown: "#b45309" };
  const STYLE = `
    .card { display: flex; flex-wrap: wrap; gap: 16px; align-items: flex-start; font: 13px/1.5 system-ui, sans-serif; }
    figure { margin: 0; } figcaption, ol { opacity: .7; }
    .photo { position: relative; overflow: hidden; border-radius: 8px; width: fit-content; }
    img { display: block; max-width: min(340px, 80vw); max-height: 300px; }
    .several img { max-width: 230px; }
    .box { position: absolute; box-sizing: border-box; border: 2px solid; outline: 1px solid #fff8; }
    .box span { display: block; width: fit-content; padding: 0 4px; color: #fff; font-size: 11px; white-space: nowrap; }
    ol { flex: 1 1 260px; margin: 0; padding-left: 20px; overflow-wrap: anywhere; }
    details { flex: 1 1 100%; } summary { cursor: pointer; opacity: .7; }`;

  function sourceOf(block) {
    const url = block.url ?? block.image_url?.url ?? block.image_url ?? block.source?.url;
    const data = block.data ?? block.base64 ?? block.source?.data;
    const type = block.mimeType ?? block.mime_type ?? block.source?.media_type ?? "";
    if (!`${block.type} ${type}`.includes("image")) return null;
    if (typeof url === "string") return /^(data:image\/|https?:)/.test(url) ? url : "";
    return typeof data !== "string" ? "" : data.startsWith("data:") ? data : `data:${type};base64,${data}`;
  }

  function Photo({ photo, messages, captioned }) {
    const content = messages.find((message) => message.id === photo.message)?.content;
    const src = Array.isArray(content) && content.map(sourceOf).filter((each) => each !== null)[photo.index];
    if (!src) return null;
    const boxes = (photo.boxes ?? []).map(({ box: [left, top, right, bottom], labels }, key) => {
      const [across, down] = photo.size.map((side) => (pixels) => `${(100 * pixels) / side}%`);
      const place = { left: across(left), top: down(top), width: across(right - left), height: down(bottom - top) };
      const tags = labels.map(({ words, status }) => h("span", { key: words, style: { background: COLOURS[status] } }, words));
      return h("div", { key, className: "box", style: { ...place, borderColor: COLOURS[labels[0].status] } }, tags);
    });
    const name = `Photo ${photo.number}`;
    return h("figure", null,
      h("div", { className: "photo" }, h("img", { src, alt: name, referrerPolicy: "no-referrer" }), boxes),
      captioned && h("figcaption", null, name));
  }

  // A stage is a tool call from when it starts, and has a result once it has finished.
  function stagesOf(messages, answer, several) {
    const at = messages.findIndex((message) => message.id === answer);
    const start = messages.findLastIndex((message, index) => index < at && message.type === "human");
    const next = messages.findIndex((message, index) => index > at && message.type === "human");
    const turn = messages.slice(start + 1, next < 0 ? undefined : next);
    return turn.flatMap((message) => message.tool_calls ?? []).map(({ id, args }) => {
      const words = turn.find((message) => message.tool_call_id === id)?.content ?? `${args.doing}…`;
      return h("li", { key: id }, several ? `Photo ${args.photo}. ${words}` : words);
    });
  }

  function Card({ answer, photos }) {
    const { messages } = useStreamContext();
    const several = photos.length > 1;
    const answered = Boolean(messages.find((message) => message.id === answer)?.content);
    const stages = h("ol", { "aria-live": "polite" }, stagesOf(messages, answer, several));
    return h("div", { className: several ? "card several" : "card" },
      h("style", null, STYLE),
      photos.map((photo) => h(Photo, { key: photo.number, photo, messages, captioned: several || photo.number > 1 })),
      several ? h("details", { open: !answered }, h("summary", null, "How it was checked"), stages) : stages);
  }

  window[Symbol.for("LGUI_EXT_STORE")].respond(hostId, Card, document.getElementById(hostId).shadowRoot);
}
