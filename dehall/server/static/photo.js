// The photo on the page, and the boxes on it.

import { byId, el } from "./dom.js";
import { MARKS } from "./scene.js";

let size;

/** Show the server's preview, which is upright and in a format that every browser can draw. */
export function showPhoto(name, { preview, image_size: [width, height] }) {
  size = { width, height };
  Object.assign(byId("photo"), { src: preview, alt: `Your photo, ${name}` });
  byId("print").style.setProperty("--aspect", width / height);
  byId("photo-name").textContent = name;
  byId("photo-size").textContent = `${width} × ${height}`;
  byId("invitation").hidden = true;
  byId("print").hidden = byId("caption").hidden = false;
  showBoxes([]);
}

/** Draw `{box, label, verdict}` marks, in place of those that were there. */
export function showBoxes(marks) {
  byId("boxes").replaceChildren(...marks.map(drawn));
}

function drawn({ box: [left, top, right, bottom], label, verdict }) {
  const { width, height } = size;
  const box = el("div", { class: "box", "data-verdict": verdict }, el("span", {}, `${MARKS[verdict]} ${label}`));
  box.classList.toggle("high", top / height < 0.08);
  box.classList.toggle("far", left / width > 0.55);
  Object.assign(box.style, {
    left: `${(100 * left) / width}%`,
    top: `${(100 * top) / height}%`,
    width: `${(100 * (right - left)) / width}%`,
    height: `${(100 * (bottom - top)) / height}%`,
  });
  return box;
}
