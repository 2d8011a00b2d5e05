/** /moderation holds the moderators' lists, and /moderation/players/{name} is one account. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { notFound } from "../frame/failure.js";
import { signInFirst } from "../frame/sign-in.js";
import { accountPage } from "../moderation/account.js";
import { invitationsTab } from "../moderation/invitations.js";
import { logOf } from "../moderation/log.js";
import { playersTab } from "../moderation/players.js";
import { reportsTab } from "../reports/queue.js";

const t = phrases("pages/moderation");

/** @type {Record<string, (query: URLSearchParams) => Promise<Child>>} */
const TABS = {
  reports: reportsTab,
  players: playersTab,
  invitations: invitationsTab,
  log: () => logOf(),
};

/** @type {(visit: Visit) => Promise<Page>} Each tab has an address, so that Back and a reload return to it. */
export async function page({ parts, query }) {
  if (!account) return signInFirst(t("title"));
  if (parts.length === 2 && parts[0] === "players") return accountPage(parts[1]);
  const [open = "reports", ...rest] = parts;
  if (!Object.hasOwn(TABS, open) || rest.length) throw notFound();
  const links = Object.keys(TABS).map((name) =>
    h("a", { href: `/moderation/${name}`, "aria-current": name === open ? "page" : null }, t.or(name, name)),
  );
  const content = h(
    "div.page.narrow.moderation",
    h("h1", t("title")),
    h("nav.pills", { "aria-label": t("title") }, links),
    await TABS[open](query),
  );
  return { title: t("title"), content };
}
