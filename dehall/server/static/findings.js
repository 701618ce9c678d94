// The pieces that fill a stage: elements, conflicts, claims, a diff and the answer.

import { wordDiff } from "./diff.js";
import { el } from "./dom.js";
import { showBoxes } from "./photo.js";
import { MARKS, describe, elementMarks, elements, sceneMarks } from "./scene.js";

const GRAVITY = { contradicted: 2, unknown: 1, supported: 0 };

export function sceneList(scene) {
  const gravestFirst = elements(scene).sort((one, other) => GRAVITY[other.verdict] - GRAVITY[one.verdict]);
  return findings(
    gravestFirst.map((element) => {
      const absent = element.kind === "object" && element.verdict === (element.negated ? "supported" : "contradicted");
      const aside = [element.role, absent && "not found", element.found && `${absent ? "instead" : "found"}: ${element.found}`];
      const what = [describe(scene, element), " ", el("small", {}, aside.filter(Boolean).join(" · "))];
      const evidence = element.evidence.map(({ tool, score, note }) =>
        el("li", {}, el("code", {}, tool, score !== null && ` ${score.toFixed(2)}`), ` ${note}`),
      );
      const row = finding(element, what, evidence.length ? evidence : el("li", {}, "It was not checked."));
      for (const type of ["pointerenter", "focusin"]) row.addEventListener(type, () => showBoxes(elementMarks(scene, element)));
      for (const type of ["mouseleave", "focusout"]) row.addEventListener(type, () => showBoxes(sceneMarks(scene)));
      return row;
    }),
  );
}

export function claimList(claims) {
  return findings(
    claims.map((claim) => {
      const why = claim.note && `Not checked: ${claim.note}.`;
      const row = finding(claim, claim.text, [why && el("li", {}, why), ...claim.evidence.map(source)]);
      row.firstChild.open = claims.length <= 3 && claim.evidence.length > 0;
      return row;
    }),
  );
}

export function revision(asked, { conflicts, revised_question: revised }) {
  const named = conflicts.map((conflict) => el("li", {}, conflict.message));
  return [named.length && el("ul", { class: "conflicts" }, named), revised !== asked && diff(asked, revised, "diff")];
}

export function answerCard(report) {
  const checked = "corrected_text" in report;
  const text = checked ? report.corrected_text : report.answer;
  const unchecked = report.unchecked.map((sentence) => el("li", {}, sentence));
  // An answer ends with the sentences on what was not checked, which have their own place here.
  const caveat = ` ${report.unchecked.join(" ")}`;
  const prose = text.endsWith(caveat) ? text.slice(0, -caveat.length) : text;
  return el(
    "div",
    { class: "answer" },
    checked ? diff(report.text, text, "text") : el("p", { class: "text", dir: "auto" }, prose),
    unchecked.length && el("div", { class: "unchecked" }, el("h4", {}, "Not checked"), el("ul", {}, unchecked)),
    el(
      "footer",
      {},
      checked ? verdictTag(report.verdict) : sureness(report.confidence, "confidence"),
      navigator.clipboard && action("Copy", (button) => copy(text, button)),
      action("Save JSON", () => save(report)),
    ),
  );
}

const findings = (rows) => rows.length && el("ul", { class: "findings" }, rows);

function finding({ verdict, confidence }, what, evidence) {
  const summary = el("summary", {}, el("span", { class: "what", dir: "auto" }, what), verdictTag(verdict), sureness(confidence));
  return el("li", { "data-verdict": verdict }, el("details", {}, summary, el("ul", { class: "evidence" }, evidence)));
}

function verdictTag(verdict) {
  const mark = el("span", { "aria-hidden": "true" }, `${MARKS[verdict]} `);
  return el("span", { class: "verdict", "data-verdict": verdict }, mark, verdict);
}

function sureness(confidence, label) {
  if (confidence === null) return null;
  // A calibrated estimate is never a certainty.
  const share = `${Math.min(Math.round(100 * confidence), 99)}%`;
  const bar = el("span", { class: "bar" });
  bar.style.setProperty("--share", share);
  const name = label ? el("span", {}, label) : el("span", { class: "unseen" }, "confidence");
  return el("span", { class: "sure" }, name, bar, el("span", { class: "figure" }, share));
}

function source({ title, text, url }) {
  const name = title || url || "Untitled passage";
  const heading = /^https?:\/\//i.test(url ?? "")
    ? el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name)
    : el("cite", {}, name);
  return el("li", {}, heading, el("blockquote", { dir: "auto" }, text));
}

function diff(before, after, className) {
  const runs = wordDiff(before, after).map(({ kind, text }) => (kind === "same" ? text : el(kind, {}, text)));
  return el("p", { class: className, dir: "auto" }, runs);
}

function action(label, act) {
  const button = el("button", { type: "button", class: "quiet link" }, label);
  button.addEventListener("click", () => act(button));
  return button;
}

async function copy(text, button) {
  await navigator.clipboard.writeText(text);
  button.textContent = "Copied";
}

function save(report) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(report, null, 2)], { type: "application/json" }));
  el("a", { href, download: "dehall-report.json" }).click();
  URL.revokeObjectURL(href);
}
