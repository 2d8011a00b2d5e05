/** What a check is given, and what it finds. */

/**
 * @typedef {object} Exhibits
 * @property {string} id The game's.
 * @property {Entry[]} stored The entries as the server gave them when it was last asked for them all.
 * @property {GameRecord} [record] The file that they came in, unless the server would not give it.
 * @property {import("./kept.js").Kept} kept As it was before they were asked for.
 * @property {number} known How many events this page had been told of by then.
 * @property {Entry[]} seen The entries as they first reached this page. They may run ahead of `stored`.
 * @property {Entry[]} entries The longer of the two.
 * @property {View} [view]
 * @property {boolean} isRead Whether someone is reading the findings, and not only waiting for an alarm.
 */

/** @typedef {import("./wording.js").Claim} Claim */
/** @typedef {"summary" | "fault" | "notice" | "sound" | "unchecked"} State A summary is a clause of the headline. */
/** @typedef {{ state: State, claim: Claim, facts?: Facts }} Finding */
/** @typedef {(exhibits: Exhibits) => Promise<Finding[]>} Check */

/** @type {(state: State) => (claim: Claim, facts?: Facts) => Finding} */
const finding = (state) => (claim, facts) => ({ state, claim, facts });

export const summary = finding("summary");
export const fault = finding("fault");
export const notice = finding("notice");
export const sound = finding("sound");
export const unchecked = finding("unchecked");
