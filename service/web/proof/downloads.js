/** Saves a game as a file. */
import { get, request } from "../core/api.js";
import { phrases } from "../core/language.js";
import { save } from "../core/save.js";
import { button } from "../frame/button.js";
import { kept } from "./kept.js";

const t = phrases({ record: ["Download the record", "Elŝuti la protokolon"], gcg: ["GCG", "GCG"] });

export const recordName = (/** @type {string} */ game) => `vortejo-${game}.json`;

/** The record, with the receipts that this browser kept. */
export function recordButton(/** @type {string} */ game) {
  async function download() {
    const { receipts } = kept(game);
    const record = { ...(await get(`/games/${game}/record`)), ...(receipts.length > 0 && { receipts }) };
    save(recordName(game), new Blob([`${JSON.stringify(record, null, 1)}\n`], { type: "application/json" }));
  }
  return button(t("record"), download, { icon: "download" });
}

export function gcgButton(/** @type {string} */ game) {
  const download = async () =>
    save(`vortejo-${game}.gcg`, await (await request("GET", `/games/${game}/record.gcg`)).blob());
  return button(t("gcg"), download, { icon: "download" });
}
