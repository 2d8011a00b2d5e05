/** Why a tournament refused something. */
import { phrases } from "../core/language.js";
import { restating } from "../core/restate.js";

export const refused = restating(
  phrases({
    not_organiser: ["Only the organiser can do that.", "Nur la organizanto povas fari tion."],
    guests_only: ["You need an invitation from the organiser.", "Vi bezonas inviton de la organizanto."],
    entries_closed: ["This tournament is no longer open.", "Ĉi tiu turniro ne plu estas malferma."],
    tournament_over: ["This tournament is over.", "Ĉi tiu turniro finiĝis."],
    tournament_full: [
      "This tournament is full: it takes {most} entrants.",
      "Ĉi tiu turniro estas plena: ĝi akceptas {most} partoprenantojn.",
    ],
    not_entered: ["That player is not in this tournament.", "Tiu ludanto ne partoprenas ĉi tiun turniron."],
    too_few_entrants: [
      "A tournament needs at least 2 entrants to start.",
      "Turniro bezonas almenaŭ 2 partoprenantojn por komenciĝi.",
    ],
    bad_start_time: [
      "The start must be in the future, and within a year.",
      "La komenco devas esti en la estonteco, ene de unu jaro.",
    ],
    bad_title: [
      "That name cannot be used: {why}.",
      "Tiu nomo ne uzeblas. Elektu alian, el 1 ĝis 100 videblaj signoj.",
    ],
    nothing_to_extend: [
      "No such game is in play with a deadline that can move so far: at most {days} days from now.",
      "Neniu tia ludo havas limtempon tiom prokrasteblan: maksimume {days} tagojn de nun.",
    ],
  }),
);
