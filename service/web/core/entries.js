/** Reads a stream's entries. */

/**
 * The data of every event of these types, in order.
 * @template {Entry["event"]["type"]} Type
 * @param {Entry[]} entries
 * @param {...Type} types
 * @returns {Extract<Entry["event"], { type: Type }>["data"][]}
 */
export const dataOf = (entries, ...types) =>
  /** @type {Json} */ (
    entries.filter(({ event }) => types.some((type) => type === event.type)).map(({ event }) => event.data)
  );
