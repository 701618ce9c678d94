// Calls to the server, with its key when it wants one.

import { byId } from "./dom.js";

const KEY = "dehall.key";

class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const serverInfo = async () => (await call("api/info")).json();

export const sendPhoto = async (file, signal) => (await call("api/photos", { method: "POST", body: file, signal })).json();

/** Ask or check. `onStep` hears of each stage, and the report is returned with its view. */
export async function run(mode, fields, onStep, signal) {
  const body = JSON.stringify({ ...fields, stream: true, views: true });
  const headers = { "Content-Type": "application/json" };
  const response = await call(`api/${mode}`, { method: "POST", headers, body, signal });
  let view;
  for await (const { name, data } of events(response)) {
    if (name === "step") onStep(data);
    if (name === "view") view = data;
    if (name === "report") return { view, report: data };
    if (name === "error") throw new Refusal(data.error.message);
  }
  throw new Refusal("The server stopped before it had answered.");
}

async function call(path, options = {}) {
  for (;;) {
    const key = sessionStorage.getItem(KEY);
    const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${key}` }) };
    const response = await fetch(path, { ...options, headers }).catch(lost);
    if (response.ok) return response;
    if (response.status === 401 && (await askForKey(key))) continue;
    const failure = await response.json().catch(() => null);
    throw new Refusal(failure?.error?.message ?? `The server answered ${response.status}.`, response.status);
  }
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; !(part = await reader.read().catch(lost)).done; ) {
    const blocks = (rest + part.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s);
      yield { name, data: JSON.parse(data) };
    }
  }
}

function lost(error) {
  throw error.name === "AbortError" ? error : new Refusal("The server cannot be reached. Is it still running?");
}

async function askForKey(wrongKey) {
  const dialog = byId("key-dialog");
  byId("key-note").textContent = wrongKey
    ? "That key is wrong. Try again."
    : "It is the server's DEHALL_API_KEY. Only this tab will remember it.";
  byId("key").value = dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue) sessionStorage.setItem(KEY, byId("key").value.trim());
  return Boolean(dialog.returnValue);
}
