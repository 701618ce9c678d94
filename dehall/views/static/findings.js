// A finding: what was said, what came of it, and why. The words come from Python's `dehall.views`.

import { el } from "./dom.js";

export const SIGNS = { supported: "✓", contradicted: "✕", unknown: "?", unread: "–" };
export const WORDS = { supported: "true", contradicted: "false", unknown: "unsure", unread: "not read" };

/** A list that calls `point` with the finding under the pointer or the focus, and with null after. */
export function findingList(findings, point) {
  const rows = findings.map((finding) => {
    const row = findingRow(finding);
    for (const type of ["pointerenter", "focusin", "click"]) row.addEventListener(type, () => point(finding));
    for (const type of ["mouseleave", "focusout"]) row.addEventListener(type, () => point(null));
    return row;
  });
  return rows.length && el("ul", { class: "findings" }, rows);
}

/** It starts open if it has sources, which a reader should see unasked. */
export function findingRow(finding, open = finding.sources.length > 0) {
  const { status, title, outcome, disagreement, confidence, reasons, sources } = finding;
  const asides = [outcome, disagreement].filter(Boolean).map((words) => el("small", {}, words));
  const what = el("span", { class: "what", dir: "auto" }, el("strong", {}, title), asides);
  const why = [...reasons.map((reason) => el("li", {}, reason)), ...sources.map(sourceItem)];
  const head = [statusTag(status), what, sureness(confidence)];
  const body = why.length
    ? el("details", open ? { open: "" } : {}, el("summary", { class: "head" }, head), el("ul", { class: "why" }, why))
    : el("div", { class: "head", tabindex: "0" }, head);
  return el("li", { "data-status": status }, body);
}

export function statusTag(status, words = WORDS[status]) {
  return el("span", { class: "status", "data-status": status }, el("span", { "aria-hidden": "true" }, `${SIGNS[status]} `), words);
}

export function sureness(confidence) {
  // A calibrated estimate is never a certainty.
  return confidence !== null && el("span", { class: "sure" }, `${Math.min(Math.round(100 * confidence), 99)}% sure`);
}

function sourceItem({ title, text, url }) {
  const name = title || url || "Untitled passage";
  const heading = /^https?:\/\//i.test(url ?? "")
    ? el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name)
    : el("cite", {}, name);
  return el("li", {}, heading, el("blockquote", { dir: "auto" }, text));
}
