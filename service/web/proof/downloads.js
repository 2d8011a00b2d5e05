/** Saves a game or a tournament as a file, and says how to check it. */
import { get, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { save } from "../core/save.js";
import { button } from "../frame/button.js";
import { bareStamp, kept } from "./kept.js";
import { pinnedKeys } from "./keys.js";

const t = phrases("proof/downloads");

export const recordName = (/** @type {string} */ id) => `vortejo-${id}.json`;

/** The id in a stream's path, such as /games/{id} or /arbiters. */
export const streamAt = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/") + 1);

/** Saves the record of the stream at this path. */
export async function saveRecord(/** @type {string} */ path) {
  const query = path.startsWith("/games/") ? "?witnessed=true" : "";
  saveWithKept(streamAt(path), await get(`${path}/record${query}`));
}

export const recordButton = (/** @type {string} */ game) =>
  button(t("record"), () => saveRecord(`/games/${game}`), { icon: "download" });

/** Once a fault is found, the copy that showed it is saved. The server might not give that one again. */
export function evidenceButton(/** @type {import("./inspection.js").Inspection} */ inspection) {
  async function download() {
    const { id, evidence, faults } = inspection;
    if (!evidence || faults.length === 0) return saveRecord(`/games/${id}`);
    saveWithKept(id, evidence.record ?? withoutReceipt(evidence.stored));
  }
  return button(t("record"), download, { icon: "download" });
}

export function gcgButton(/** @type {string} */ game) {
  const path = `/games/${game}/record.gcg?ending=doubled`;
  const download = async () => save(`vortejo-${game}.gcg`, await (await request("GET", path)).blob());
  return button(t("gcg"), download, { icon: "download" });
}

/** @type {(id: string, witnessKeys?: string[]) => Child} */
export const howToVerify = (id, witnessKeys = []) => [
  h("code.command", ["vortejo verify", recordName(id), ...witnessKeys.map(asOption)].join(" ")),
  h("p.muted", t("where")),
];

/** A key comes from the server and goes into a shell, so all that could end its quotes is left out. */
const asOption = (/** @type {string} */ key) => `--witness '${key.replace(/['\\\p{C}]/gu, "")}'`;

/** @type {(events: Entry[]) => GameRecord} In the form that a server gives to a damaged record. */
const withoutReceipt = (events) => ({
  format: /** @type {Json} */ (events[0])?.event?.data?.format ?? 1,
  key: pinnedKeys().at(-1) ?? "",
  events,
  receipt: "",
  names: {},
});

/** An empty list is left out, since the first release's verifier refuses a field that it does not know. */
function saveWithKept(/** @type {string} */ id, /** @type {GameRecord} */ { witnessed, ...record }) {
  const { receipts, stamps = [] } = kept(id);
  const lists = Object.entries({ witnessed, receipts, stamps: stamps.map(bareStamp) });
  const file = { ...record, ...Object.fromEntries(lists.filter(([, list]) => list?.length)) };
  save(recordName(id), new Blob([`${JSON.stringify(file, null, 1)}\n`], { type: "application/json" }));
}
