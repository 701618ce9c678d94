// A word diff, by Myers' algorithm, whose cost follows the number of edits and not the length of the text.

const MOST_EDITS = 1500;
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])+|\s+|./gsu;

/** Runs of `{kind, text}`. "same" and "del" join to `before`; "same" and "ins" join to `after`. */
export function wordDiff(before, after) {
  const edits = shortestEdit(before.match(WORD) ?? [], after.match(WORD) ?? []);
  return gather(edits ?? [["del", before], ["ins", after]]);
}

function shortestEdit(a, b) {
  let paths = new Map([[1, { x: 0, last: null }]]);
  for (let cost = 0; cost <= MOST_EDITS; cost++) {
    const longer = new Map();
    for (let diagonal = -cost; diagonal <= cost; diagonal += 2) {
      const [left, above] = [paths.get(diagonal - 1), paths.get(diagonal + 1)];
      if (!left && !above) continue;
      const inserts = !left || (above && left.x < above.x);
      const start = inserts ? above.x : left.x + 1;
      let x = start;
      if (x > a.length || x - diagonal > b.length) continue;
      while (x < a.length && a[x] === b[x - diagonal]) x++;
      const edit = inserts ? ["ins", b[start - diagonal - 1]] : ["del", a[start - 1]];
      const path = { x, start, edit: cost > 0 && edit, last: inserts ? above : left };
      if (x === a.length && x - diagonal === b.length) return unwind(path, a);
      longer.set(diagonal, path);
    }
    paths = longer;
  }
  return null;
}

function unwind(path, a) {
  const edits = [];
  for (; path.last; path = path.last) edits.push(["same", a.slice(path.start, path.x).join("")], path.edit);
  return edits.filter((edit) => edit[1]).reverse();
}

/** One deletion and one insertion for each changed phrase: a lone space between changes does not part them. */
function gather(edits) {
  const runs = [];
  let change = { del: "", ins: "" };
  const close = () => {
    for (const [kind, text] of Object.entries(change)) if (text) runs.push({ kind, text });
    change = { del: "", ins: "" };
  };
  edits.forEach(([kind, text], index) => {
    if (kind !== "same") change[kind] += text;
    else if (text === " " && index > 0 && index < edits.length - 1) change = { del: `${change.del} `, ins: `${change.ins} ` };
    else {
      close();
      runs.push({ kind, text });
    }
  });
  close();
  return runs;
}
