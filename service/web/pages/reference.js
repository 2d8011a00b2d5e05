/** The API, as /openapi.json describes it. That document is in English alone. */
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { fieldItem, fields, prose, unfolding } from "../reference/schema.js";

const t = phrases("pages/reference");

/** @returns {Promise<Page>} */
export async function page() {
  const { paths, components } = await get("/openapi.json", { root: "" });
  /** @type {Map<string, HTMLElement[]>} */
  const topics = new Map();
  for (const [path, methods] of Object.entries(paths).sort(([a], [b]) => (a < b ? -1 : 1))) {
    for (const [method, operation] of Object.entries(methods)) {
      const summary = [
        h("b.method", method.toUpperCase()),
        h("code", path),
        h("span.meaning", prose(operation.summary)),
      ];
      const [topic] = operation.tags;
      topics.set(topic, [
        ...(topics.get(topic) ?? []),
        h(
          "li",
          unfolding(summary, () => details(operation, components.schemas)),
        ),
      ]);
    }
  }
  const largestFirst = [...topics].sort(([, a], [, b]) => b.length - a.length);
  const problem = Object.values(components.responses.Problem.content)[0].schema;
  const content = h(
    "div.page.prose",
    h("h1", t("title")),
    h("p.lead", prose(t("lead")), " ", h("a", { href: "/openapi.json", target: "_blank" }, "openapi.json")),
    h(
      "nav.pills",
      { "aria-label": t("title"), lang: "en" },
      largestFirst.map(([topic]) => h("a", { href: `#${anchorOf(topic)}` }, topic)),
    ),
    largestFirst.map(([topic, routes]) =>
      h("section.shelf", { id: anchorOf(topic), lang: "en" }, h("h2", topic), h("ul.routes.card", routes)),
    ),
    h(
      "section.shelf",
      { lang: "en" },
      h("h2", "Errors"),
      h("div.card.padded", fields(problem, components.schemas)),
    ),
  );
  return { title: t("title"), content };
}

const anchorOf = (/** @type {string} */ topic) => topic.toLowerCase().replace(/\W+/g, "-");

/** @type {(operation: Json, known: Json) => Child} */
function details({ description, security, parameters, requestBody, responses }, known) {
  const [status, answer] = Object.entries(responses)[0];
  const [mediaType, { schema = {} } = {}] = Object.entries(answer.content ?? {})[0] ?? [];
  const given = parameters.map((/** @type {Json} */ each) =>
    fieldItem(`${each.name} (${each.in})`, each.schema, each.required, known, each.description),
  );
  return [
    description && h("p", prose(description)),
    security && h("p.muted", security.length > 1 ? "Takes a token, if you have one." : "Needs a token."),
    given.length > 0 && [h("h3", "Parameters"), h("ul.fields", given)],
    requestBody && [h("h3", "Body"), fields(requestBody.content["application/json"].schema, known)],
    h("h3", `Answer: ${status} ${answer.description} `, h("small", mediaType)),
    fields(schema, known),
  ];
}
