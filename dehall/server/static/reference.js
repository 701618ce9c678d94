// Draws the server's OpenAPI document, so that the reference needs nothing from another host.

import { byId, el } from "./dom.js";

const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
const joined = (parts, between) => parts.flatMap((part, index) => (index ? [between, ...part] : part));
const row = (term, ...details) => el("div", {}, el("dt", {}, term), el("dd", {}, ...details));

function type(schema = {}) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    return [el("a", { href: `#${name}` }, name)];
  }
  if (schema.anyOf) return joined(schema.anyOf.map(type), " | ");
  if (schema.prefixItems) return ["[", ...joined(schema.prefixItems.map(type), ", "), "]"];
  if (schema.items) return ["list of ", ...type(schema.items)];
  const values = "const" in schema ? [schema.const] : schema.enum;
  return [values ? values.map((value) => JSON.stringify(value)).join(" | ") : (schema.type ?? "")];
}

function content(body) {
  const forms = Object.entries(body.content ?? {}).map(([media, { schema }]) =>
    schema?.$ref ? [el("code", {}, type(schema))] : [media],
  );
  return joined(forms, " or ");
}

function endpoint(path, method, { description, requestBody, responses }) {
  const replies = Object.entries(responses).map(([status, body]) => row(status === "default" ? "otherwise" : status, content(body)));
  return el(
    "article",
    {},
    el("h3", {}, el("span", {}, method.toUpperCase()), ` ${path}`),
    el("p", {}, prose(description)),
    el("dl", {}, requestBody && row("body", content(requestBody)), replies),
  );
}

function schemaCard([name, { description, properties = {}, required = [] }]) {
  const fields = Object.entries(properties).map(([field, schema]) =>
    row(field, el("code", {}, type(schema)), required.includes(field) ? " Required. " : " ", prose(schema.description)),
  );
  return el("article", { id: name }, el("h3", {}, name), el("p", {}, prose(description)), el("dl", {}, fields));
}

const { paths, components } = await (await fetch("openapi.json")).json();
for (const [path, methods] of Object.entries(paths)) {
  for (const [method, operation] of Object.entries(methods)) byId("endpoints").append(endpoint(path, method, operation));
}
byId("schemas").append(...Object.entries(components.schemas).map(schemaCard));
