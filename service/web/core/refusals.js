/** Says why something was refused, in the player's language. */
import { Problem } from "./api.js";
import { phrases } from "./language.js";

const t = phrases({
  unreachable: [
    "The server cannot be reached. Check your connection.",
    "La servilo ne atingeblas. Kontrolu vian konekton.",
  ],
  unavailable: [
    "The server is busy. Try again in a moment.",
    "La servilo estas okupata. Reprovu post momento.",
  ],
  server_fault: ["The server has a fault, and has logged it.", "La servilo misfunkciis, kaj notis tion."],
  not_found: ["There is nothing at this address.", "Estas nenio ĉe ĉi tiu adreso."],
  too_fast: ["That was too often. Try again in {seconds} s.", "Tro ofte. Reprovu post {seconds} s."],
  too_many: ["The limit of {most} {what} has been reached.", "La limo de {most} estas atingita."],
  bad_token: ["You have been signed out. Sign in again.", "Vi estas elsalutigita. Ensalutu denove."],
  token_needed: ["Sign in first.", "Unue ensalutu."],
  wrong_password: ["The name or the password is wrong.", "La nomo aŭ la pasvorto malĝustas."],
  weak_password: ["A password has at least {least} characters.", "Pasvorto havas almenaŭ {least} signojn."],
  name_taken: ["The name {name} is taken.", "La nomo {name} jam estas uzata."],
  bad_name: [
    "That name cannot be used: {why}.",
    "Tiu nomo ne uzeblas. Elektu alian, el 1 ĝis 40 videblaj signoj.",
  ],
  invitation_needed: [
    "This server takes new players only by invitation. Ask its operator for a link.",
    "Ĉi tiu servilo akceptas novajn ludantojn nur per invito. Petu ligilon de ĝia administranto.",
  ],
  bad_invitation: [
    "This invitation is unknown, used up or out of date. Ask for a new link.",
    "Ĉi tiu invito estas nekonata, eluzita aŭ eksvalida. Petu novan ligilon.",
  ],
  suspended: ["This account is suspended.", "Ĉi tiu konto estas suspendita."],
  unknown_player: ["There is no player called {name}.", "Ne ekzistas ludanto nomata {name}."],
  out_of_range: [
    "{what} must be from {least} to {most}, not {value}.",
    "La nombro estu de {least} ĝis {most}, ne {value}.",
  ],
  not_invited: [
    "The empty seats are kept for invited players.",
    "La liberaj lokoj estas rezervitaj por invititoj.",
  ],
  not_creator: ["Only its creator can cancel this game.", "Nur la kreinto povas nuligi ĉi tiun ludon."],
  not_seated: ["You are not playing in this game.", "Vi ne partoprenas ĉi tiun ludon."],
  already_seated: ["You already have a seat in this game.", "Vi jam havas lokon en ĉi tiu ludo."],
  not_open: ["This game is no longer open.", "Al ĉi tiu ludo ne plu eblas aliĝi."],
  not_started: ["This game is still waiting for players.", "Ĉi tiu ludo ankoraŭ atendas ludantojn."],
  game_over: ["This game is over.", "Ĉi tiu ludo finiĝis."],
  already_out: ["You are out of this game.", "Vi jam forlasis ĉi tiun ludon."],
  not_your_turn: ["It is not your turn.", "Ne estas via vico."],
  turn_already_played: ["That turn is already over.", "Tiu vico jam pasis."],
  too_late: ["The time has run out.", "La tempo elĉerpiĝis."],
  not_a_letter: ["“{text}” is not a letter of this game.", "“{text}” ne estas litero de ĉi tiu ludo."],
  no_tiles: ["Choose at least one tile.", "Elektu almenaŭ unu pecon."],
  not_on_rack: ["Your rack lacks {tile}.", "Sur via breto mankas {tile}."],
  square_taken: ["{square} already holds {letter}.", "Sur {square} jam estas {letter}."],
  pool_too_small: [
    "You can swap only while the pool holds at least {minimum} tiles.",
    "Eblas interŝanĝi nur dum la sako enhavas almenaŭ {minimum} pecojn.",
  ],
  not_in_line: [
    "The tiles must go in one row or one column.",
    "La pecoj devas esti en unu linio aŭ unu kolumno.",
  ],
  gap: ["The tiles must leave no gap between them.", "Inter la pecoj ne rajtas resti truo."],
  misses_star: ["The first word must cover a star.", "La unua vorto devas kovri stelon."],
  not_connected: [
    "At least one tile must touch a tile on the board.",
    "Almenaŭ unu peco devas tuŝi pecon sur la tabulo.",
  ],
  no_word: ["A word has at least two letters.", "Vorto havas almenaŭ du literojn."],
  not_in_dictionary: ["{word} is not in the dictionary.", "{word} ne estas en la vortaro."],
  one_tile_only: ["Lay exactly one tile.", "Metu precize unu pecon."],
  wrong_facing: [
    "Your {letter} does not point the way that {square} does.",
    "Via {letter} ne samdirektas kun {square}.",
  ],
  not_ended: ["That is possible only once the game has ended.", "Tio eblas nur post la fino de la ludo."],
  disputes_closed: ["The time for disputes has run out.", "La tempo por protestoj finiĝis."],
  already_disputed: [
    "You have already disputed this game. Add a statement instead.",
    "Vi jam protestis pri ĉi tiu ludo. Anstataŭe aldonu deklaron.",
  ],
  too_many_statements: [
    "A player can make at most {most} statements.",
    "Ludanto povas fari maksimume {most} deklarojn.",
  ],
  bad_text: [
    "The {what} cannot be used: {why}.",
    "La teksto ne uzeblas: ĝi estas malplena, tro longa aŭ enhavas stirsignojn.",
  ],
  bad_ruling: ["{why}", "Tiu decido ne eblas. Kontrolu la lokojn."],
  analysis_failed: ["The analysis could not be finished.", "Ne eblis fini la analizon."],
  not_arbiter: ["Only an arbiter can do that.", "Nur arbitracianto povas fari tion."],
  arbiter_played: [
    "An arbiter cannot rule on their own game.",
    "Arbitracianto ne povas decidi pri sia propra ludo.",
  ],
  already_ruled: [
    "You have already ruled. An appeal goes to another arbiter.",
    "Vi jam decidis. Apelacion traktas alia arbitracianto.",
  ],
});

/** A refusal with no phrase here keeps the server's English. Anything else is a bug, and is thrown on. */
export function explain(/** @type {unknown} */ error) {
  if (!(error instanceof Problem)) throw error;
  return t.or(error.code, error.message, error.facts);
}
