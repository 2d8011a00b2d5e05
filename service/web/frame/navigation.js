/** The entries of the site's navigation. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

const t = phrases({
  play: ["Play", "Ludi"],
  watch: ["Watch", "Spekti"],
  rules: ["Rules", "Reguloj"],
  disputes: ["Disputes", "Protestoj"],
  reference: ["API", "API"],
});

/** The menu has them all. `top` ones are also in the header of a wide screen, and the rest in the footer. */
export const ENTRIES = [
  { path: "/", label: t("play"), top: true },
  { path: "/games", label: t("watch"), top: true },
  { path: "/rules", label: t("rules"), top: true },
  { path: "/disputes", label: t("disputes"), top: false },
  { path: "/reference", label: t("reference"), top: false },
];

export const links = (/** @type {typeof ENTRIES} */ entries) =>
  entries.map(({ path, label }) =>
    h("a", { href: path, "aria-current": path === location.pathname ? "page" : null }, label),
  );
