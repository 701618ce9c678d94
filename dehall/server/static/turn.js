// One question or text on the page: its steps as the server reports them, and then its report.

import { action, el } from "./dom.js";
import { findingList } from "./findings.js";
import { VERDICTS, reportParts, titled } from "./report.js";

export class Turn {
  #body = el("div", { class: "report" });
  #gist = el("span", { class: "gist", dir: "auto" });
  #steps = el("ol", { class: "steps" });
  #findings = [];

  /** `record` is plain data, from which the turn can be shown again after a reload. */
  constructor(picture, { mode, words, steps = [], view, report, problem }) {
    this.picture = picture;
    this.record = { mode, words, steps: [] };
    const summary = el("summary", {}, el("h2", { dir: "auto", class: mode }, words), this.#gist);
    // One turn is open at a time, and the photo shows that turn's boxes.
    this.element = el("details", { class: "turn", name: "turn" }, summary, this.#body);
    this.element.addEventListener("toggle", () => {
      if (this.element.open) this.#point(null);
      else if (!this.element.parentElement?.querySelector(".turn[open]")) picture.show([]);
    });
    for (const step of steps) this.#addStep(step);
    if (view) this.finish(view, report);
    else if (problem) this.fail(problem);
  }

  /** Show that the server is at work, with a way to stop it. */
  begin(stop) {
    this.working = el("p", { class: "working" }, el("span", {}, "Working…"), action("Stop", stop));
    this.#gist.textContent = "Working…";
    this.#body.replaceChildren(this.working, this.#steps);
  }

  advance({ findings, ...step }) {
    this.#addStep(step);
    if (!findings) return;
    this.#findings = findings;
    const list = findingList(findings, (finding) => this.#point(finding));
    this.#body.replaceChildren(this.working, this.#steps, ...titled("In the photo, so far", list));
    this.#point(null);
  }

  /** Show the report, and return its gist. */
  finish(view, report) {
    Object.assign(this.record, { view, report });
    this.#findings = view.findings;
    const seconds = this.record.steps.reduce((sum, step) => sum + step.seconds, 0).toFixed(1);
    this.#body.replaceChildren(
      ...reportParts(view, (finding) => this.#point(finding), report && action("Save JSON", () => save(report))),
      el("details", { class: "how" }, el("summary", {}, `How it was checked, in ${seconds} s`), this.#steps),
    );
    this.#point(null);
    return (this.#gist.textContent = view.answer || VERDICTS[view.verdict]);
  }

  /** End it without an answer. */
  fail(problem) {
    this.record.problem = this.#gist.textContent = problem;
    this.working?.remove();
    this.#body.prepend(el("p", { class: "problem" }, problem));
  }

  #addStep(step) {
    this.record.steps.push(step);
    const { stage, title, note, seconds } = step;
    const parts = [el("strong", {}, title), el("span", { title: note }, note), el("time", {}, `${seconds.toFixed(1)} s`)];
    this.#steps.append(el("li", { "data-stage": stage }, parts));
  }

  #point(finding) {
    if (this.element.open) this.picture.show(this.#findings, finding);
  }
}

function save(report) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(report, null, 2)], { type: "application/json" }));
  el("a", { href, download: "dehall-report.json" }).click();
  URL.revokeObjectURL(href);
}
