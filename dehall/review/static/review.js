// The review's filters and pages. Only one page of rows is ever drawn, so their number does not matter.

import { byId, el } from "./dom.js";
import { statusTag } from "./findings.js";
import { Picture } from "./picture.js";
import { reportParts } from "./report.js";

const PER_PAGE = 25;
const GROUPS = {
  contradicted: ["Contradicted", "contradicted"],
  conflict: ["Question in conflict", "contradicted"],
  failed: ["Failed", "unread"],
  unknown: ["Unknown", "unknown"],
  supported: ["Supported", "supported"],
  answered: ["Answered", "supported"],
};
const KINDS = {
  object: "Things",
  attribute: "Colours and other properties",
  count: "Counts",
  relation: "Positions and relations",
  writing: "Writing",
  clause: "Whole statements",
  claim: "Outside facts",
  unread: "Words not read",
};

const data = (id) => JSON.parse(byId(id).textContent);
const figure = (number) => number.toLocaleString("en");
const { name: resultsName, rows } = data("rows");
const filters = byId("filters");
let matching = rows;

for (const row of rows) {
  const { text = [], answer, findings = [] } = row.view ?? {};
  const grave = row.group === "contradicted" || row.group === "conflict";
  row.kinds = new Set(findings.filter(({ status }) => (grave ? status === "contradicted" : status !== "supported")).map(({ kind }) => kind));
  const parts = [row.id, row.name, row.words, row.error, answer, text.map(([words]) => words).join(""), ...Object.values(row.columns)];
  row.searched = parts.join("\n").toLowerCase();
}

function rowArticle({ id, group, name, words, columns, error, view, picture: number }) {
  const { source, size, problem } = data(`picture-${number}`);
  const picture = source && new Picture(source, size, name);
  const point = (finding) => picture?.show(view.findings, finding);
  const own = Object.entries(columns).map(([column, value]) => el("div", {}, el("dt", {}, column), el("dd", {}, value)));
  const [label, status] = GROUPS[group];
  if (view) point(null);
  return el(
    "article",
    { "data-group": group },
    el("header", {}, el("h2", {}, name || "No picture"), id !== name && el("span", {}, `id ${id}`), statusTag(status, label)),
    el("div", { class: "mat" }, picture?.element ?? el("p", {}, problem)),
    el(
      "div",
      { class: "report" },
      words && el("p", { class: "text words", dir: "auto" }, words),
      view ? reportParts(view, point) : el("p", { class: "problem" }, error),
      own.length && el("dl", { class: "columns" }, own),
    ),
  );
}

function showPage(wanted) {
  const last = Math.max(Math.ceil(matching.length / PER_PAGE), 1);
  const page = Math.min(Math.max(Math.trunc(wanted) || 1, 1), last);
  const start = (page - 1) * PER_PAGE;
  const shown = matching.slice(start, start + PER_PAGE);
  byId("list").replaceChildren(...shown.map(rowArticle));
  byId("count").textContent = shown.length
    ? `Rows ${figure(start + 1)} to ${figure(start + shown.length)} of ${figure(matching.length)}, the worst first.`
    : "No row matches.";
  byId("pages").hidden = last === 1;
  byId("page").value = page;
  byId("last").textContent = last;
  byId("previous").disabled = page === 1;
  byId("next").disabled = page === last;
  scrollTo(0, 0);
}

function filter() {
  const { group, kind, search } = Object.fromEntries(new FormData(filters));
  const sought = search.trim().toLowerCase();
  matching = rows.filter((row) => (!group || row.group === group) && (!kind || row.kinds.has(kind)) && row.searched.includes(sought));
  showPage(1);
}

/** The choices that any row has, each with its count, after the one for all rows. */
function choices(all, labels, has) {
  const counted = labels.map(([value, label]) => [value, label, rows.filter((row) => has(row, value)).length]);
  return [["", all], ...counted.filter(([, , count]) => count).map(([value, label, count]) => [value, `${label} (${figure(count)})`])];
}

const groupLabels = Object.entries(GROUPS).map(([value, [label]]) => [value, label]);
for (const [value, label] of choices(`All (${figure(rows.length)})`, groupLabels, (row, value) => row.group === value)) {
  const input = el("input", { type: "radio", name: "group", class: "unseen", value, ...(!value && { checked: "" }) });
  byId("groups").append(el("label", {}, input, label));
}
for (const [value, label] of choices("Any kind of fault", Object.entries(KINDS), (row, value) => row.kinds.has(value))) {
  filters.elements.kind.append(el("option", { value }, label));
}
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());
byId("page").addEventListener("change", () => showPage(byId("page").valueAsNumber));
byId("previous").addEventListener("click", () => showPage(byId("page").valueAsNumber - 1));
byId("next").addEventListener("click", () => showPage(byId("page").valueAsNumber + 1));
byId("name").textContent = resultsName;
document.title = `${resultsName}: DeHall review`;
filter();
