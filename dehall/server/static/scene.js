// Reading a report's scene graph: its elements, their names and their boxes.

export const MARKS = { supported: "✓", contradicted: "✕", unknown: "?" };

export const elements = (scene) => [...scene.objects, ...scene.attributes, ...scene.counts, ...scene.relations];

/** The same words as `SceneGraph.describe`. */
export function describe(scene, element) {
  const name = (id) => owner(scene, id).label;
  const not = element.negated ? "not " : "";
  if (element.kind === "object") return `${element.negated ? "no " : ""}${element.label}`;
  if (element.kind === "attribute") return `${not}${element.value} ${name(element.object_id)}`;
  if (element.kind === "relation") return `${name(element.subject_id)} ${not}${element.predicate} ${name(element.object_id)}`;
  if (element.value === null) return `number of ${name(element.object_id)}`;
  const bound = element.bound === "exactly" ? "" : `${element.bound.replace("_", " ")} `;
  return `${not}${bound}${element.value} × ${name(element.object_id)}`;
}

/** The boxes of every object that was found. */
export function sceneMarks(scene) {
  return scene.objects.flatMap((thing) => marks(thing.boxes, describe(scene, thing), thing.verdict));
}

/** Where the evidence for one element lies. */
export function elementMarks(scene, element) {
  const looked = element.evidence.flatMap((evidence) => evidence.boxes);
  const owned = [element.subject_id, element.object_id].flatMap((id) => owner(scene, id)?.boxes ?? []);
  const boxes = [element.boxes, looked, owned].find((each) => each?.length) ?? [];
  return marks(boxes, describe(scene, element), element.verdict);
}

const owner = (scene, id) => scene.objects.find((thing) => thing.id === id);

function marks(boxes, label, verdict) {
  const distinct = new Map(boxes.map((box) => [String(box), box]));
  return [...distinct.values()].map((box) => ({ box, label, verdict }));
}
