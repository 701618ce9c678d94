// What outlasts a reload. It is in the tab's own storage, so it ends with the tab.

const STATE = "dehall.state";
const FILE = "dehall.file";
const LARGEST_FILE = 3_000_000;

export const recall = () => JSON.parse(sessionStorage.getItem(STATE) ?? "{}");

/** The photo's file as a data URI, if there was room for it. */
export const recallFile = () => sessionStorage.getItem(FILE);

/** A tab has room for about 5 MB. The file goes first, then the reports behind "Save JSON", then old turns. */
export function remember(state) {
  if (fits(STATE, JSON.stringify(state))) return;
  sessionStorage.removeItem(FILE);
  if (fits(STATE, JSON.stringify(state))) return;
  const turns = state.turns.map((turn) => ({ ...turn, report: undefined }));
  while (!fits(STATE, JSON.stringify({ ...state, turns }))) {
    if (!turns.shift()) return sessionStorage.removeItem(STATE);
  }
}

export async function rememberFile(file, isCurrent) {
  sessionStorage.removeItem(FILE);
  const uri = file.size <= LARGEST_FILE && (await dataUri(file));
  if (uri && isCurrent()) fits(FILE, uri);
}

export function dataUri(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function fits(name, value) {
  try {
    sessionStorage.setItem(name, value);
    return true;
  } catch {
    return false;
  }
}
