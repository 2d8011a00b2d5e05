/** The entries of the site's navigation. */
import { h } from "../core/dom.js";
import { isArbiter, isModerator } from "../core/duties.js";
import { phrases } from "../core/language.js";
import { profilePath } from "../core/players.js";

const t = phrases("frame/navigation");

/** The menu has them all. `top` ones are also in the header of a wide screen, and the rest in the footer. */
export const ENTRIES = [
  { path: "/", label: t("play"), top: true },
  { path: "/games", label: t("watch"), top: true },
  { path: "/tournaments", label: t("tournaments"), top: true },
  { path: "/leagues", label: t("leagues"), top: true },
  { path: "/leaderboards", label: t("leaderboards"), top: true },
  { path: "/rules", label: t("rules"), top: true },
  { path: "/words", label: t("words"), top: false },
  { path: "/disputes", label: t("disputes"), top: false },
  { path: "/reference", label: t("reference"), top: false },
];

export const ownEntries = (/** @type {Person} */ player) => [
  { path: profilePath(player), label: t("profile") },
  { path: "/inbox", label: t("inbox") },
  { path: "/account", label: t("account") },
  ...(isArbiter() ? [{ path: "/word-requests", label: t("wordRequests") }] : []),
  ...(isModerator() ? [{ path: "/moderation", label: t("moderation") }] : []),
];

export const links = (/** @type {{ path: string, label: string }[]} */ entries) =>
  entries.map(({ path, label }) =>
    h("a", { href: path, "aria-current": path === location.pathname ? "page" : null }, label),
  );

/** @type {(label: string, entries: { path: string, label: string }[], current: number) => HTMLElement} */
export const pills = (label, entries, current) =>
  h(
    "nav.pills",
    { "aria-label": label },
    entries.map((entry, at) =>
      h("a", { href: entry.path, "aria-current": at === current ? "page" : null }, entry.label),
    ),
  );
