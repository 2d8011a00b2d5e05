/** Draws a JSON Schema as a list of fields, whose own fields unfold when asked for. */
import { h } from "../core/dom.js";

/** Text from the document, with its `code` set as code. */
export const prose = (/** @type {string} */ text) =>
  text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

/** @type {(schema: Json) => Json[]} */
const variants = (schema) => (schema.anyOf ?? schema.oneOf)?.flatMap(variants) ?? [schema];

/** @type {(schema: Json) => string} */
function typeName(schema) {
  return variants(schema)
    .map((each) => {
      if (each.$ref) return each.$ref.split("/").at(-1).split("__").at(-1);
      if (each.enum)
        return each.enum.map((/** @type {unknown} */ value) => JSON.stringify(value)).join(" | ");
      if (each.type === "array") return `list of ${typeName(each.items || {})}`;
      return each.additionalProperties
        ? `map of ${typeName(each.additionalProperties)}`
        : (each.type ?? "any");
    })
    .join(" | ");
}

/** @type {(schema: Json, known: Json) => Json[]} The named shapes within a type. */
function shapesIn(schema, known) {
  return variants(schema).flatMap((each) => {
    if (each.$ref) return known[each.$ref.split("/").at(-1)] ?? [];
    const inner = each.items || each.additionalProperties;
    return inner ? shapesIn(inner, known) : [];
  });
}

/** @type {(name: string, schema: Json, isRequired: boolean, known: Json, description?: string) => HTMLElement} */
export function fieldItem(name, schema, isRequired, known, description = schema.description) {
  const notes = [
    !isRequired && "optional",
    schema.default != null && `${JSON.stringify(schema.default)} by default`,
  ];
  const line = [
    h("code", name),
    " ",
    h("small", [typeName(schema), ...notes].filter(Boolean).join(" · ")),
    description && h("span.meaning", prose(description)),
  ];
  if (shapesIn(schema, known).length === 0) return h("li", line);
  return h(
    "li",
    unfolding(line, () => fields(schema, known)),
  );
}

/** @type {(schema: Json, known: Json) => Child} */
export function fields(schema, known) {
  const shapes = shapesIn(schema, known);
  return shapes.map(({ title, description, properties = {}, required = [] }) => [
    shapes.length > 1 && h("p", h("b", title), description && [" ", prose(description)]),
    h(
      "ul.fields",
      Object.entries(properties).map(([name, each]) => fieldItem(name, each, required.includes(name), known)),
    ),
  ]);
}

/** @type {(summary: Child, draw: () => Child) => HTMLElement} Drawn when first opened, since shapes may nest for ever. */
export function unfolding(summary, draw) {
  const element = h("details", h("summary", summary));
  element.addEventListener("toggle", () => element.append(h("div.stack", draw())), { once: true });
  return element;
}
