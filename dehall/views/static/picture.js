// A photo and the boxes on it. Each photo has its own, so no box can outlive its photo.

import { el } from "./dom.js";
import { SIGNS } from "./findings.js";

const MOST_BOXES = 60;
const MOST_STACKED = 3;

export class Picture {
  #boxes = el("div", { class: "boxes", "aria-hidden": "true" });

  /** `size` is the original's, which boxes are measured in. */
  constructor(source, [width, height], alt) {
    Object.assign(this, { width, height });
    this.element = el("div", { class: "print" }, el("img", { src: source, alt }), this.#boxes);
    this.element.style.setProperty("--aspect", width / height);
  }

  /** Draw the one finding that is pointed at or, with none, all that show unasked. */
  show(findings, pointed = null) {
    const shown = pointed ? [pointed] : findings.filter((finding) => finding.drawn);
    const marks = shown.flatMap((finding) => finding.boxes.map((box) => ({ ...finding, box }))).slice(0, MOST_BOXES);
    const placed = [];
    // The gravest comes first, so it gets the outer line and the first label, and is drawn last.
    this.#boxes.replaceChildren(...marks.map((mark) => this.#box(mark, placed)).reverse());
  }

  #box({ box, status, title }, placed) {
    const [left, top, right, bottom] = box.map((at, side) => (100 * at) / (side % 2 ? this.height : this.width));
    const beside = placed.filter((other) => Math.abs(other.left - left) < 20 && Math.abs(other.top - top) < 6);
    const under = beside.filter((other) => other.box.every((at, side) => Math.abs(at - box[side]) < this.width / 100));
    const labelled = beside.filter((other) => other.label);
    const label = labelled.length < MOST_STACKED && !beside.some((other) => other.title === title);
    placed.push({ left, top, box, title, label });

    const element = el("div", { class: "box", "data-status": status }, label && el("span", {}, `${SIGNS[status]} ${title}`));
    element.classList.toggle("high", top < 10);
    element.classList.toggle("far", left > 55);
    const shares = { left, top, width: right - left, height: bottom - top };
    for (const [name, share] of Object.entries(shares)) element.style.setProperty(name, `${share}%`);
    element.style.setProperty("--room", `${left > 55 ? right : 100 - left}cqw`);
    element.style.setProperty("--stack", labelled.length);
    element.style.setProperty("--under", Math.min(under.length, MOST_STACKED));
    return element;
  }
}
