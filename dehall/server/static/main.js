// The page's controls: take a photo, send the words, and keep the conversation about that photo.

import { run, sendPhoto, serverInfo } from "./api.js";
import { byId } from "./dom.js";
import { dataUri, recall, recallFile, remember, rememberFile } from "./memory.js";
import { Picture } from "./picture.js";
import { Turn } from "./turn.js";

const REMEMBERED = 8;
const PHOTO_GONE = 410;
const STOPPED = "Stopped.";
const PROMPTS = {
  ask: { button: "Ask", label: "Your question", hint: "What colour is the dog?", again: "Ask a follow-up…" },
  check: { button: "Check", label: "The text to check", hint: "Paste a caption or an answer" },
};

const form = byId("composer");
const words = byId("words");
// On such a screen the focus raises a keyboard, which covers the photo and the answer.
const touch = matchMedia("(pointer: coarse)");

let info = null;
let photo = null;
let picture = null;
let turns = [];
let upload = null;
let running = null;

function choose(file) {
  upload?.controller.abort();
  const controller = new AbortController();
  const current = (upload = { controller, arrived: take(file, controller.signal) });
  byId("mat").ariaBusy = "true";
  current.arrived.then(() => {
    if (upload !== current) return;
    upload = null;
    byId("mat").ariaBusy = "false";
  });
}

/** Make the file the photo that the page is about, and tell whether that worked. */
async function take(file, signal) {
  complain("");
  announce("Reading the photo.");
  let kept;
  try {
    if (file.size > info?.image_bytes) throw new Error(`It is over the limit of ${info.image_bytes / 2 ** 20} MiB.`);
    kept = await sendPhoto(file, signal);
  } catch (error) {
    if (!signal.aborted) complain(`${file.name} was not taken. ${error.message}`);
    return false;
  }
  const taken = { name: file.name, file, ...kept };
  if (photo?.lost && photo.preview === kept.preview) photo = taken;
  else showPhoto(taken, []);
  rememberFile(file, () => photo === taken);
  announce("The photo is ready.");
  settle();
  if (!touch.matches) words.focus();
  return true;
}

function showPhoto(taken, records) {
  running?.abort();
  photo = taken;
  picture = new Picture(photo.preview, photo.image_size, `Your photo, ${photo.name}`);
  byId("mat").lastElementChild.replaceWith(picture.element);
  byId("photo-name").textContent = photo.name;
  byId("caption").hidden = false;
  byId("turns").replaceChildren();
  turns = [];
  for (const record of records) addTurn(record);
}

function addTurn(record) {
  const turn = new Turn(picture, record);
  turns.push(turn);
  byId("turns").prepend(turn.element);
  turn.element.open = true;
  return turn;
}

async function submit() {
  if (upload && !(await upload.arrived)) return;
  const [mode, text] = [form.elements.mode.value, words.value];
  if (running) return;
  if (!photo) return complain("Choose a photo first.");
  if (!text.trim()) return complain(`${PROMPTS[mode].label} is empty.`);
  complain("");

  const fields = mode === "ask" ? { question: text, history: history().slice(-REMEMBERED) } : { text };
  const [about, turn] = [photo, addTurn({ mode, words: text })];
  const controller = (running = new AbortController());
  turn.begin(() => controller.abort());
  words.value = "";
  settle();
  if (touch.matches) words.blur();
  byId("results").scrollTo(0, 0);
  try {
    const onStep = (step) => {
      turn.advance(step);
      announce(step.title);
    };
    const { view, report } = await runOn(about, mode, fields, onStep, controller.signal);
    announce(turn.finish(view, report));
  } catch (error) {
    const message = controller.signal.aborted ? STOPPED : error.message;
    turn.fail(message);
    announce(message);
    words.value ||= text;
  }
  running = null;
  settle();
}

/** A server keeps only its latest photos, and another replica none, so then the file goes with the words. */
async function runOn(about, mode, fields, onStep, signal) {
  const attempt = () => run(mode, { image: about.uri ?? about.id, ...fields }, onStep, signal);
  try {
    return await attempt();
  } catch (error) {
    if (error.status !== PHOTO_GONE) throw error;
    about.uri = about.file ? await dataUri(about.file) : recallFile();
    about.lost = !about.uri;
    if (about.lost) throw new Error(`The server no longer has ${about.name}. Choose it again to go on.`);
    return attempt();
  }
}

function history() {
  const answered = turns.map((turn) => turn.record).filter(({ view }) => view?.answer);
  return answered.map(({ words, view, report }) => ({ question: words, answer: report?.answer ?? view.answer }));
}

/** Bring the controls and the tab's memory up to date. */
function settle() {
  const prompt = PROMPTS[form.elements.mode.value];
  words.ariaLabel = prompt.label;
  words.placeholder = (history().length && prompt.again) || prompt.hint;
  byId("send").textContent = prompt.button;
  byId("send").ariaDisabled = Boolean(running);
  byId("primer").hidden = turns.length > 0;
  remember({
    photo: photo && { ...photo, file: undefined, uri: undefined },
    turns: turns.map(({ record }) => ({ problem: STOPPED, ...record })),
    mode: form.elements.mode.value,
    words: words.value || (running && turns.at(-1)?.record.words) || "",
  });
}

function complain(message) {
  byId("problem").textContent = message;
}

function announce(message) {
  byId("spoken").textContent = message;
}

function onFile(event, files) {
  if (!files.length) return;
  event.preventDefault();
  choose(files[0]);
  if (files.length > 1) complain(`The page takes one photo at a time, so it took ${files[0].name}.`);
}

byId("file").addEventListener("change", (event) => {
  onFile(event, [...event.target.files]);
  event.target.value = "";
});
document.addEventListener("paste", (event) => {
  // Office programs put a picture of the copied text beside the text itself.
  if (!event.clipboardData.types.includes("text/rtf")) onFile(event, event.clipboardData.files);
});
document.addEventListener("drop", (event) => onFile(event, event.dataTransfer.files));
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("mat").classList.add("receiving");
});
for (const type of ["dragleave", "drop"]) document.addEventListener(type, () => byId("mat").classList.remove("receiving"));

form.addEventListener("change", settle);
window.addEventListener("pagehide", settle);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
// The second click of a double click would find the words gone.
byId("send").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) running?.abort();
});
words.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  submit();
});

const earlier = recall();
if (earlier.photo) showPhoto(earlier.photo, earlier.turns);
form.elements.mode.value = earlier.mode ?? "ask";
words.value = earlier.words ?? "";
settle();
try {
  info = await serverInfo();
  const where = info.hosted ? `Photos are sent to ${info.model}.` : `${info.model.replace(/^hf:/, "")} runs on the server.`;
  byId("setup").textContent = `${where} Search is ${info.search ? "on" : "off"}.`;
} catch (error) {
  complain(error.message);
}
