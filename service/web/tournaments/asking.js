/** The dialog in which an organiser fills in one act, and reads what it will do. */

import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { ask } from "../frame/dialog.js";
import { field, form, select } from "../frame/form.js";

const t = phrases("tournaments/organiser");

/** @type {(title: string, fields: Child, action: string, submit: (values: Record<string, string>) => Promise<unknown>) => Promise<boolean>} */
export const askFor = (title, fields, action, submit) =>
  ask(title, (answer) => form(fields, action, (values) => submit(values).then(() => answer(true))));

/** @type {(players: Person[], label?: (player: Person) => string, chosen?: string) => HTMLElement} */
export function playerField(players, label = nameOf, chosen = "") {
  /** @type {[string, string][]} */
  const options = players.map((player) => [player.id, label(player)]);
  const who = select("player", [["", t("choose")], ...options], chosen);
  who.required = true;
  return field(t("player"), who);
}
