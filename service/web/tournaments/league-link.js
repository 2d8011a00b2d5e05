/** Leads from a division to its season on its league's page. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

const t = phrases("tournaments/wording");

export const leagueLink = (/** @type {Api["Division"]} */ { stream, season, division }) =>
  h(
    "a.league-link",
    { href: `/leagues/${encodeURIComponent(stream)}/${season}` },
    t("division", { season, division }),
  );
