/** What an organiser types both for a new tournament and later: its guests and its start. */
import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { field } from "../frame/form.js";

const t = phrases("tournaments/fields");

export const guestsField = (/** @type {boolean} */ required) =>
  field(
    t("guests"),
    h("textarea", { name: "guests", rows: 3, required, spellcheck: "false" }),
    t("guestsHint"),
  );

/**
 * A comma may be part of a name, so a line is taken for a list only once the server knows no such player.
 * @type {(typed: string, send: (names: string[]) => Promise<Json>) => Promise<Json>}
 */
export async function withGuests(typed, send) {
  const tidy = (/** @type {string[]} */ names) => names.map((name) => name.trim()).filter(Boolean);
  let names = tidy(typed.split(/[\n\t]/));
  for (;;) {
    try {
      return await send(names);
    } catch (error) {
      const unknown = error instanceof Problem && error.code === "unknown_player" && error.facts.name;
      const list = names.find((name) => name === unknown && /[,;]/.test(name));
      if (!list) throw error;
      names = tidy(names.flatMap((name) => (name === list ? name.split(/[,;]/) : name)));
    }
  }
}

export function startField(/** @type {string | null} */ starts) {
  const input = h("input", { name: "starts", type: "datetime-local", max: "9999-01-01T00:00" });
  if (starts) {
    const minutes = Math.floor(Date.parse(starts) / 60_000);
    input.valueAsNumber = (minutes - new Date(starts).getTimezoneOffset()) * 60_000;
  }
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  return field(t("starts"), input, t("startsHint", { zone }));
}

export const startTime = (/** @type {string} */ typed) => (typed ? new Date(typed).toISOString() : null);
