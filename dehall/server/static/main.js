// The page's controls: take a photo, send the words, and keep the conversation about that photo.

import { run, sendPhoto, serverInfo } from "./api.js";
import { byId } from "./dom.js";
import { showPhoto } from "./photo.js";
import { Turn } from "./turn.js";

const REMEMBERED = 8;
const PHOTO_GONE = 410;
const PROMPTS = {
  ask: { button: "Ask", label: "Your question", hint: "What is on the table?", again: "Ask a follow-up…" },
  check: { button: "Check", label: "The text to check", hint: "Paste a caption, or another model's answer" },
};

const form = byId("composer");
const words = byId("words");

let info = null;
let photo = null;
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
  try {
    if (file.size > info?.image_bytes) throw new Error(`That file is over the limit of ${info.image_bytes / 2 ** 20} MiB.`);
    const kept = await sendPhoto(file, signal);
    running?.abort();
    photo = { file, image: kept.id, history: [] };
    showPhoto(file.name, kept);
  } catch (error) {
    if (!signal.aborted) complain(error.message);
    return false;
  }
  byId("turns").replaceChildren();
  byId("primer").hidden = false;
  announce("The photo is ready.");
  showControls();
  words.focus();
  return true;
}

async function submit() {
  if (upload && !(await upload.arrived)) return;
  const [mode, text] = [form.elements.mode.value, words.value];
  if (running) return;
  if (!photo) return complain("Choose a photo first.");
  if (!text.trim()) return complain(`${PROMPTS[mode].label} is empty.`);
  complain("");

  const [about, turn] = [photo, new Turn(mode, text)];
  const { signal } = (running = new AbortController());
  for (const earlier of byId("turns").children) earlier.open = false;
  byId("primer").hidden = true;
  byId("turns").prepend(turn.element);
  words.value = "";
  showControls();
  // An on-screen keyboard would cover the stages.
  if (matchMedia("(pointer: coarse)").matches) words.blur();
  turn.element.scrollIntoView({ block: "nearest" });
  try {
    const fields = mode === "ask" ? { question: text, history: about.history.slice(-REMEMBERED) } : { text };
    const report = await runOn(about, mode, fields, (event) => announce(turn.advance(event)), signal);
    announce(turn.finish(report));
    if (mode === "ask") about.history.push({ question: text, answer: report.answer });
  } catch (error) {
    const message = signal.aborted ? "Stopped." : error.message;
    turn.fail(message);
    announce(message);
    words.value ||= text;
  }
  running = null;
  showControls();
}

/** A server keeps only its latest photos, and another replica none, so then the file goes with the words. */
async function runOn(about, mode, fields, onStage, signal) {
  const attempt = () => run(mode, { image: about.image, ...fields }, onStage, signal);
  try {
    return await attempt();
  } catch (error) {
    if (error.status !== PHOTO_GONE) throw error;
    about.image = await dataUri(about.file);
    return attempt();
  }
}

function dataUri(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function showControls() {
  const prompt = PROMPTS[form.elements.mode.value];
  words.ariaLabel = prompt.label;
  words.placeholder = (photo?.history.length && prompt.again) || prompt.hint;
  byId("send").textContent = running ? "Stop" : prompt.button;
  byId("send").classList.toggle("quiet", Boolean(running));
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

form.addEventListener("change", showControls);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (running) running.abort();
  else submit();
});
words.addEventListener("keydown", (event) => {
  if (event.key === "Escape") running?.abort();
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  submit();
});

showControls();
try {
  info = await serverInfo();
  const where = info.hosted ? `Photos are sent to ${info.model}.` : `${info.model.replace(/^hf:/, "")} runs on the server.`;
  byId("setup").textContent = `${where} Search is ${info.search ? "on" : "off"}.`;
} catch (error) {
  complain(error.message);
}
