/** Who has entered or is awaited, and what there is to know about any of them. */
import { h } from "../core/dom.js";
import { isolated, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { lengthInWords, moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { shelf } from "../frame/shelf.js";
import { rowName } from "../players/row-name.js";
import { reportButton } from "../reports/button.js";
import { giveTime, othersActive } from "./giving-time.js";
import { expected, mayReport } from "./state.js";
import { entrantCount } from "./wording.js";

const t = phrases("tournaments/entrants");

const names = (/** @type {Person[]} */ players) =>
  h(
    "ul.card.padded.names",
    players.map((player) => h("li", rowName(player))),
  );

export function entrantList(/** @type {Tournament} */ { entrants }) {
  const joined = entrants.map(({ player }) => player);
  return joined.length ? shelf(entrantCount(joined.length), names(joined)) : h("p.empty", t("nobody"));
}

export function guestList(/** @type {Tournament} */ tournament) {
  const guests = expected(tournament);
  return guests.length > 0 && shelf(t("awaited"), names(guests));
}

/** @type {(scene: import("./following.js").Scene, act: import("./following.js").Following["act"]) => Child} */
export function entrantNotes({ tournament, own, away }, act) {
  const helpable = own?.may.includes("give_time") ? othersActive(tournament) : [];
  const rows = tournament.entrants.map((entrant) => {
    const { player, reason } = entrant;
    const notes = notesOn(entrant, away[player.id]).filter(Boolean);
    const give = () => act((present) => giveTime(present.tournament, present.away, player.id));
    const label = [t("give"), h("span.spoken", t("to", { name: nameOf(player) }))];
    return (
      notes.length > 0 &&
      h(
        "li",
        h(
          "div.about",
          h("b", rowName(player)),
          notes.map((note) => h("small", note)),
        ),
        Boolean(away[player.id]) && helpable.includes(player) && button(label, give),
        reason &&
          mayReport(tournament, reason) &&
          reportButton({ tournament: tournament.id, part: "reason", entrant: player.id }),
      )
    );
  });
  return rows.some(Boolean) && shelf(t("notes"), h("ul.list.card.entrant-notes", rows));
}

/** @type {(entrant: Tournament["entrants"][number], until?: string) => Child[]} */
const notesOn = ({ late, time_given: given, reason }, until) => [
  reason && t("disqualified", { reason: isolated(reason) }),
  until && t("away", { when: moment(until) }),
  given && t("given", { time: lengthInWords(given) }),
  late && t("late"),
];
