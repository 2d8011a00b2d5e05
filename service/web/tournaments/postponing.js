/** An organiser moves the time limit later, and first reads where it will be. */
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { field } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { randomHex } from "../proof/bytes.js";
import { askFor } from "./asking.js";
import { ADDED_SECONDS, DAY, durationSelect } from "./durations.js";
import { command } from "./entry.js";

const t = phrases("tournaments/postponing");

const limitOf = (/** @type {Tournament} */ { rounds, ends }) => rounds.at(-1)?.until ?? ends ?? "";

export function postpone(/** @type {Tournament} */ tournament) {
  const { id, ends, league } = tournament;
  const limit = limitOf(tournament);
  const amount = durationSelect("seconds", ADDED_SECONDS, DAY);
  const outcome = h("p", { role: "status" });

  function foretell() {
    const moved = (/** @type {string} */ time) =>
      moment(new Date(Date.parse(time) + 1000 * Number(amount.value)).toISOString());
    fill(
      outcome,
      t("round", { when: moved(limit), before: moment(limit) }),
      ends && ends !== limit && ` ${t("ends", { when: moved(ends) })}`,
    );
  }
  amount.addEventListener("change", foretell);
  foretell();

  const fields = [
    field(t("time"), amount),
    outcome,
    league && h("p", t("season")),
    h("p.muted", t("effect")),
  ];
  const headers = { "Idempotency-Key": randomHex(16) };
  return askFor(t("title"), fields, t("act"), async ({ seconds }) => {
    const after = await command(id, "postpone", { seconds: Number(seconds) }, { headers });
    toast(t("done", { when: moment(limitOf(after)) }));
  });
}
