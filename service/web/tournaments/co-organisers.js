/** The dialogs that change who runs a tournament, or anything else with an organiser and co-organisers. */
import { get, insist, Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { checkbox } from "../frame/fields.js";
import { field } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { keepReceipt } from "../proof/kept.js";
import { askFor } from "./asking.js";
import { coOrganisersField, namesIn } from "./fields.js";

const t = phrases("tournaments/co-organisers");

/** @typedef {{ organiser: Person, co_organisers: Person[] }} Team As `GET path` gives it. */

/** @type {(path: string, team: Team) => Promise<boolean>} */
export function chooseCoOrganisers(path, { co_organisers: present }) {
  const ticks = present.map((player) => checkbox(nameOf(player), `keep ${player.id}`, true));
  const fields = [
    ticks.length > 0 && h("fieldset.field", h("legend", t("present")), ticks, h("small", t("untick"))),
    coOrganisersField(),
  ];
  return askFor(t("choose"), fields, t("save"), async (values) => {
    const remove = present.map(({ id }) => id).filter((id) => !values[`keep ${id}`]);
    await appoint(path, { add: namesIn(values.co_organisers), remove });
    toast(t("saved"));
  });
}

export function handOver(/** @type {string} */ path) {
  const fields = [heirField(), checkbox(t("stay"), "stay", true), h("p", t("handing"))];
  return askFor(t("handOver"), fields, t("handOver"), async ({ hand_to, stay }) => {
    const team = await appointOnce(path, {
      hand_to: hand_to.trim(),
      remove: stay ? [] : [account?.player.id],
    });
    toast(t("handed", { name: nameOf(team.organiser) }));
  });
}

/** For an arbiter, when no organiser is left. */
export const nameOrganiser = (/** @type {string} */ path) =>
  askFor(t("name"), [h("p", t("naming")), heirField()], t("nameNow"), async ({ hand_to }) => {
    const team = await appointOnce(path, { hand_to: hand_to.trim() });
    toast(t("handed", { name: nameOf(team.organiser) }));
  });

export const stepDown = (/** @type {string} */ path) =>
  askFor(t("stepDown"), h("p", t("stepping")), t("stepDown"), async () => {
    await appointOnce(path, { remove: [account?.player.id] });
    toast(t("stepped"));
  });

const heirField = () =>
  field(
    t("heir"),
    h("input", {
      name: "hand_to",
      required: true,
      pattern: ".*\\S.*",
      autocomplete: "off",
      spellcheck: "false",
    }),
  );

/** @type {(path: string, change: object) => Promise<Team>} */
async function appoint(path, change) {
  const answer = await insist(`${path}/organisers`, change);
  keepReceipt(answer.id, answer.receipt);
  return answer;
}

/**
 * These changes end the sender's right to make them, so a repeat after a lost answer is refused.
 * @type {(path: string, change: object) => Promise<Team>}
 */
async function appointOnce(path, change) {
  try {
    return await appoint(path, change);
  } catch (error) {
    if (error instanceof Problem && ["not_organiser", "not_league_organiser"].includes(error.code))
      return get(path);
    throw error;
  }
}
