// One question or text on the page: its stages fill in as the server reports them.

import { el } from "./dom.js";
import { answerCard, claimList, revision, sceneList } from "./findings.js";
import { showBoxes } from "./photo.js";
import { sceneMarks } from "./scene.js";

const STAGES = {
  ask: ["perceive", "verify_scene", "validate_question", "induce_claims", "verify_claims", "answer"],
  check: ["perceive", "verify_scene", "verify_claims", "correct"],
};
const TITLES = {
  perceive: "Perceive",
  verify_scene: "Verify the scene",
  validate_question: "Validate the question",
  induce_claims: "Induce claims",
  verify_claims: "Verify claims",
  answer: "Answer",
  correct: "Correct the text",
};

class StageRow {
  constructor(name) {
    this.note = el("p");
    this.time = el("span");
    this.body = el("div", { class: "body" });
    const header = el("header", {}, el("h3", {}, TITLES[name]), this.note, this.time);
    this.element = el("li", { "data-stage": name, "data-state": "waiting" }, header, this.body);
  }

  get pending() {
    return ["waiting", "running"].includes(this.element.dataset.state);
  }

  mark(state, note = "") {
    this.element.dataset.state = state;
    this.note.textContent = this.note.title = note;
  }

  fill(...parts) {
    this.body.replaceChildren(...parts.filter(Boolean));
  }
}

export class Turn {
  #marks = [];

  constructor(mode, words) {
    this.words = words;
    this.rows = new Map(STAGES[mode].map((name) => [name, new StageRow(name)]));
    this.gist = el("span", { class: "gist", dir: "auto" });
    const summary = el("summary", {}, el("h2", { dir: "auto" }, words), this.gist);
    const stages = el("ol", { class: "stages" }, [...this.rows.values()].map((row) => row.element));
    this.element = el("details", { class: "turn", open: "" }, summary, stages);
    this.element.addEventListener("toggle", () => this.element.open && this.#draw());
    this.#pending()[0].mark("running", "waiting for the server…");
  }

  /** Show a stage's event, and return what a screen reader should say of it. */
  advance(event) {
    const row = this.rows.get(event.stage);
    if (row) {
      const pending = this.#pending();
      for (const passed of pending.slice(0, pending.indexOf(row))) passed.mark("skipped", "not needed");
      const conflicts = event.conflicts?.length;
      row.mark("done", conflicts ? `${conflicts} conflict${conflicts > 1 ? "s" : ""}` : event.summary);
      row.time.textContent = `${event.seconds.toFixed(2)} s`;
    }
    if (event.stage === "verify_scene") this.#showScene(event.scene_graph);
    if (event.stage === "validate_question") row.fill(...revision(this.words, event));
    if (event.stage === "verify_claims") row.fill(claimList(event.claims));
    this.#pending()[0]?.mark("running", "working…");
    return row ? `${TITLES[event.stage]}: ${event.summary}` : "Working.";
  }

  /** Show the report, and return its text. Its scene graph also holds what the answer itself said. */
  finish(report) {
    this.#showScene(report.scene_graph);
    const last = [...this.rows.values()].at(-1);
    last.mark("done");
    last.fill(answerCard(report));
    last.body.firstChild.scrollIntoView({ block: "nearest" });
    this.gist.textContent = report.answer ?? `${report.verdict}: ${report.corrected_text}`;
    return this.gist.textContent;
  }

  /** End it without an answer. */
  fail(message) {
    for (const row of this.#pending()) row.mark("stopped");
    this.gist.textContent = message;
    this.element.append(el("p", { class: "problem" }, message));
  }

  #pending() {
    return [...this.rows.values()].filter((row) => row.pending);
  }

  #showScene(scene) {
    this.rows.get("verify_scene").fill(sceneList(scene));
    this.#marks = sceneMarks(scene);
    this.#draw();
  }

  #draw() {
    if (this.element.isConnected) showBoxes(this.#marks);
  }
}
