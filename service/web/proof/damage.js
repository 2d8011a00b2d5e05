/** The page that stands in for a game or tournament whose stored events are damaged. */
import { API } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { button } from "../frame/button.js";
import { recordName, saveRecord, streamAt } from "./downloads.js";

const t = phrases("proof/damage");

/** @type {(problem: import("../core/api.js").Problem, more?: Child) => Page} */
export function damage(problem, more) {
  const path = String(problem.facts.record).slice(API.length, -"/record".length);
  const title = t("title");
  const content = h(
    "div.page.narrow.failure",
    h("h1", title),
    h("p", explain(problem)),
    button(t("download"), () => saveRecord(path), { look: "primary", icon: "download" }),
    h("p.muted", t("check")),
    h("code.command", `vortejo verify ${recordName(streamAt(path))}`),
    more,
  );
  return { title, content };
}
