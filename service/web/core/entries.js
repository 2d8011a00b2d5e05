/** Reads a stream's entries. */

/**
 * The data of every event of one type, in order.
 * @template {Entry["event"]["type"]} Type
 * @param {Entry[]} entries
 * @param {Type} type
 * @returns {Extract<Entry["event"], { type: Type }>["data"][]}
 */
export const dataOf = (entries, type) =>
  /** @type {Json} */ (entries.filter(({ event }) => event.type === type).map(({ event }) => event.data));
