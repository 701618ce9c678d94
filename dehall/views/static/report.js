// A whole report: the answer or the marked text, its correction, and the findings.

import { action, el } from "./dom.js";
import { WORDS, findingList, findingRow, statusTag, sureness } from "./findings.js";

export const VERDICTS = {
  supported: "The original text is supported",
  contradicted: "The original text is contradicted",
  unknown: "The original text is not fully confirmed",
};

/** The parts that show a `View`. `point` hears which finding's boxes to draw, or null for all. */
export function reportParts(view, point, ...actions) {
  let chosen = null;
  const pointAt = (finding) => point(finding ?? chosen);
  const choose = (finding) => point((chosen = finding));
  // Unread words are marked in the text, and told under "Not checked".
  const examined = view.findings.filter(({ kind }) => kind !== "unread");
  const [facts, rest] = [true, false].map((is) => examined.filter(({ kind }) => (kind === "claim") === is));
  return [
    ...(view.verdict ? textCards(view, pointAt, choose, actions) : answerCards(view, actions)),
    ...titled("In the photo", findingList(rest, pointAt)),
    ...titled("Facts from outside the photo", findingList(facts, pointAt)),
  ].filter(Boolean);
}

export const titled = (title, part) => (part ? [el("h3", {}, title), part] : []);

function answerCards(view, actions) {
  const answer = el("p", { class: "text", dir: "auto" }, view.answer);
  const whole = [view.answer, ...view.unchecked].join(" Not checked: ");
  const untold = view.conflicts.filter((conflict) => !view.answer.includes(conflict));
  return [
    el("div", { class: "card answer" }, answer, caveats(view), el("footer", {}, sureness(view.confidence), copier(whole), actions)),
    ...titled("Wrong in the question", untold.length && el("ul", { class: "conflicts" }, untold.map((each) => el("li", {}, each)))),
    ...titled("The question that was answered", view.changes.length && changedText(view.changes)),
  ];
}

function textCards(view, point, choose, actions) {
  const heading = el("h3", {}, statusTag(view.verdict, VERDICTS[view.verdict]));
  const corrected = view.changes.map(([kind, words]) => (kind === "del" ? "" : words)).join("");
  const left = corrected.trim() ? copier(corrected) : "Nothing of it is left.";
  return [
    el("div", { class: "card original" }, heading, markedText(view, point, choose), caveats(view), el("footer", {}, legend(view), actions)),
    view.changes.length &&
      el("div", { class: "card corrected" }, el("h3", {}, "Corrected text"), changedText(view.changes), el("footer", {}, left)),
  ];
}

/** Pointing at a marked word draws its box, and choosing it keeps that and gives its reason below the text. */
function markedText({ text, findings }, point, choose) {
  const stretches = text.map(([words, number]) => {
    if (number === null) return words;
    const { status } = findings[number];
    // True words are many, and the list reaches their findings too.
    const tabindex = status === "supported" ? "-1" : "0";
    return el("mark", { "data-status": status, "data-finding": number, role: "button", tabindex, title: WORDS[status] }, words);
  });
  const paragraph = el("p", { class: "text", dir: "auto" }, stretches);
  const reason = el("ul", { class: "findings reason", "aria-live": "polite" });
  const findingOf = (mark) => findings[mark?.dataset.finding] ?? null;
  let pressed = null;
  const press = ({ target }) => {
    pressed?.removeAttribute("aria-pressed");
    pressed = target !== pressed && findingOf(target) ? target : null;
    pressed?.setAttribute("aria-pressed", "true");
    reason.replaceChildren(...(pressed ? [findingRow(findingOf(pressed), true)] : []));
    choose(findingOf(pressed));
    reason.scrollIntoView({ block: "nearest" });
  };
  paragraph.addEventListener("click", press);
  paragraph.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    press(event);
  });
  for (const type of ["mouseover", "focusin"]) paragraph.addEventListener(type, ({ target }) => point(findingOf(target)));
  for (const type of ["mouseleave", "focusout"]) paragraph.addEventListener(type, () => point(null));
  return [paragraph, reason];
}

function legend({ text, findings }) {
  const used = new Set(text.map(([, number]) => findings[number]?.status));
  const samples = Object.entries(WORDS).filter(([status]) => used.has(status));
  const marks = samples.map(([status, words]) => el("span", { class: "sample", "data-status": status }, words));
  return marks.length && el("span", { class: "legend" }, marks, "Select marked words to see why.");
}

function changedText(changes) {
  return el("p", { class: "text changed", dir: "auto" }, changes.map(([kind, words]) => (kind === "same" ? words : el(kind, {}, words))));
}

function caveats({ unchecked }) {
  const sentences = unchecked.map((sentence) => el("li", {}, sentence));
  return sentences.length && el("div", { class: "unchecked" }, el("h4", {}, "Not checked"), el("ul", {}, sentences));
}

function copier(text) {
  return action("Copy", async (button) => {
    button.ariaLive = "polite";
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    button.textContent = copied || copyByCommand(text) ? "Copied" : "The browser refused to copy. Select the text instead.";
  });
}

/** The clipboard's API exists only over HTTPS and on localhost. */
function copyByCommand(text) {
  let copied = false;
  const supply = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
    copied = true;
  };
  document.addEventListener("copy", supply);
  document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}
