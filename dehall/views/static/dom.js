// The one way that the pages make elements. Strings become text nodes, so no text can turn into markup.

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export const byId = (id) => document.getElementById(id);

/** A small button that reads as a link. */
export function action(label, act) {
  const button = el("button", { type: "button", class: "link" }, label);
  button.addEventListener("click", () => act(button));
  return button;
}
