/** What an organiser types both for a new tournament and later: its people, its description and its times. */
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

export const coOrganisersField = () =>
  field(
    t("coOrganisers"),
    h("textarea", { name: "co_organisers", rows: 2, spellcheck: "false" }),
    t("coOrganisersHint"),
  );

export const descriptionField = (/** @type {string} */ text) =>
  field(
    t("description"),
    h("textarea", { name: "description", rows: 5, maxlength: 2000, dir: "auto" }, text),
    t("descriptionHint"),
  );

export const reasonField = () =>
  field(
    t("reason"),
    h("input", { name: "reason", required: true, maxlength: 2000, dir: "auto" }),
    t("reasonHint"),
  );

const tidy = (/** @type {string[]} */ names) => names.map((name) => name.trim()).filter(Boolean);

export const namesIn = (/** @type {string} */ typed) => tidy(typed.split(/[\n\t]/));

/**
 * A comma may be part of a name, so a line is taken for a list only once the server knows no such player.
 * @type {(typed: string, send: (names: string[]) => Promise<Json>) => Promise<Json>}
 */
export async function withGuests(typed, send) {
  let names = namesIn(typed);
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

/** @type {(name: string, label: string, hint: string, given: { value?: string | null, required?: boolean }) => HTMLElement} */
export function timeField(name, label, hint, { value, required }) {
  const input = h("input", { name, required, type: "datetime-local", max: "9999-01-01T00:00" });
  if (value) {
    const minutes = Math.floor(Date.parse(value) / 60_000);
    input.valueAsNumber = (minutes - new Date(value).getTimezoneOffset()) * 60_000;
  }
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  return field(label, input, `${t("zone", { zone })} ${hint}`);
}

export const startField = (/** @type {string | null} */ value) =>
  timeField("starts", t("starts"), t("byHand"), { value });

export const instantFrom = (/** @type {string | undefined} */ typed) =>
  typed ? new Date(typed).toISOString() : null;
