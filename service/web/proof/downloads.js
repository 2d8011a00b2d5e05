/** Saves a game or a tournament as a file. */
import { get, request } from "../core/api.js";
import { phrases } from "../core/language.js";
import { save } from "../core/save.js";
import { button } from "../frame/button.js";
import { kept } from "./kept.js";

const t = phrases("proof/downloads");

export const recordName = (/** @type {string} */ id) => `vortejo-${id}.json`;

/** The id in a stream's path, such as /games/{id} or /arbiters. */
export const streamAt = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/") + 1);

/** Saves the record of the stream at this path, with the receipts that this browser kept. */
export async function saveRecord(/** @type {string} */ path) {
  const id = streamAt(path);
  const { receipts } = kept(id);
  const record = { ...(await get(`${path}/record`)), ...(receipts.length > 0 && { receipts }) };
  save(recordName(id), new Blob([`${JSON.stringify(record, null, 1)}\n`], { type: "application/json" }));
}

export const recordButton = (/** @type {string} */ game) =>
  button(t("record"), () => saveRecord(`/games/${game}`), { icon: "download" });

export function gcgButton(/** @type {string} */ game) {
  const download = async () =>
    save(`vortejo-${game}.gcg`, await (await request("GET", `/games/${game}/record.gcg`)).blob());
  return button(t("gcg"), download, { icon: "download" });
}
