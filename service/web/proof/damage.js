/** The page that stands in for a game or tournament whose stored events are damaged. */
import { API } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { button } from "../frame/button.js";
import { alarm } from "./alarm.js";
import { evidenceButton, howToVerify, saveRecord, streamAt } from "./downloads.js";

const t = phrases("proof/damage");

/** @type {(problem: import("../core/api.js").Problem) => Page} On the server's word. */
export function damage(problem) {
  const path = String(problem.facts.record).slice(API.length, -"/record".length);
  const download = button(t("download"), () => saveRecord(path), { icon: "download" });
  return page(t("title"), h("p", explain(problem)), download, streamAt(path));
}

/**
 * With what this browser finds, whether or not the server admits the `problem`.
 * @type {(inspection: import("./inspection.js").Inspection, problem?: import("../core/api.js").Problem) => Page}
 */
export function failedInspection(inspection, problem) {
  const account = [alarm(inspection, false), h("p", problem ? explain(problem) : t("unshown"))];
  return page(t(problem ? "title" : "failed"), account, evidenceButton(inspection), inspection.id);
}

/** @type {(title: string, account: Child, download: HTMLElement, id: string) => Page} */
function page(title, account, download, id) {
  download.classList.add("primary");
  const content = h(
    "div.page.narrow.damage",
    h("h1", title),
    account,
    download,
    h("div.stack", h("p", t("check")), howToVerify(id)),
  );
  return { title, content };
}
