/** The page that stands in for one that could not be shown. */
import { isDamage, Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { onceReachable } from "../core/reconnection.js";
import { explain } from "../core/refusals.js";
import { account } from "../core/session.js";
import { lastSeenGames } from "../offline/last-seen.js";
import { damage } from "../proof/damage.js";
import { button } from "./button.js";
import { signInFirst, welcome } from "./sign-in.js";

const t = phrases("frame/failure");

export const notFound = () => new Problem({ status: 404, code: "not_found", detail: "Not found" });

/** @type {(error: unknown, retry: () => unknown) => Page} */
export function failure(error, retry) {
  if (isDamage(error)) return damage(error);
  const isKnown = error instanceof Problem;
  if (isKnown && error.status === 401 && !account) return signInFirst(welcome);
  if (!isKnown) reportError(error);
  const isMissing = isKnown && error.code === "not_found";
  const title = t(isMissing ? "missing" : "failed");
  const isFinal = isMissing || (isKnown && error.status === 403);
  const way = isFinal ? h("a.button.primary", { href: "/" }, t("home")) : button(t("again"), retry);
  const seen = isKnown && error.isPassing && lastSeenGames();
  const content = h("div.page.failure", h("h1", title), isKnown && h("p.muted", explain(error)), way, seen);
  onceReachable(error, content, retry);
  return { title, content };
}
