/** This device's key: moving it to another device, saving its recovery code, and locking seats to it. */
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { save } from "../core/save.js";
import { isOwnCopy, SERVER } from "../core/server.js";
import { button } from "../frame/button.js";
import { ask, confirmed } from "../frame/dialog.js";
import { checkbox } from "../frame/fields.js";
import { keepingFocus } from "../frame/focus.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";
import { canCheckSignatures } from "../proof/notes.js";
import { answer } from "../signing/doubts.js";
import {
  adoptKey,
  changeKey,
  deviceKey,
  isKeyringSaved,
  keysOf,
  newKey,
  removeKey,
  shortName,
} from "../signing/keyring.js";
import { recoveryCode } from "../signing/recovery-code.js";
import { qrCode } from "./qr-code.js";

/** @typedef {import("../signing/keyring.js").OwnKey} OwnKey */

const t = phrases("account/keys");

/** @type {(player: string, signal: AbortSignal) => Promise<HTMLElement>} */
export async function keysPanel(player, signal) {
  if (!(await canCheckSignatures)) return panel(t("title"), h("p.muted", t("cannotSign")));
  await deviceKey(player);
  const place = h("div.stack.own-keys");
  const enter = () => h("a", { href: "/key" }, t("enter"));

  function paint() {
    const [own, ...older] = keysOf(player);
    keepingFocus(place, () =>
      fill(
        place,
        own ? [present(own), olderKeys(older)] : [h("p.muted", t("noStorage")), h("div.ways", enter())],
      ),
    );
  }

  /** @type {(own: OwnKey) => Child} */
  const present = (own) => [
    h("p", t("signs"), h("b.key-name", { title: own.key }, shortName(own.key))),
    h("p.muted", t(isKeyringSaved(player) ? "why" : "thisVisit")),
    h(
      "div.row",
      !isOwnCopy && button(t("move"), () => showQrCode(own)),
      button(t("code"), () => showCode(own)),
    ),
    own.isWrittenDown ? lockSwitch(own) : h("p.muted", t("saveFirst")),
    h("div.ways", enter(), h("button.link", { type: "button", onclick: renew }, t("renew"))),
  ];

  /** @type {(older: OwnKey[]) => Child} */
  function olderKeys(older) {
    const rows = older.map((own) =>
      h(
        "li",
        h("div.about", h("b.key-name", shortName(own.key))),
        button(t("code"), () => showCode(own)),
        button(t("remove"), () => remove(own), { look: "quiet" }),
      ),
    );
    return rows.length > 0 && [h("p.muted", t("older")), h("ul.list.flush", rows)];
  }

  function lockSwitch(/** @type {OwnKey} */ own) {
    function onchange(/** @type {{ target: HTMLInputElement }} */ { target: { checked } }) {
      changeKey(player, own.key, { locks: checked });
      if (checked) navigator.storage?.persist?.();
      toast(t(checked ? "locking" : "notLocking"));
    }
    return h(
      "div",
      { onchange },
      checkbox(t("lock"), "lock", Boolean(own.locks)),
      h("small", t("lockEffect")),
    );
  }

  async function showCode(/** @type {OwnKey} */ { key, seed }) {
    const code = await recoveryCode(seed);
    const download = () =>
      save(`vortejo-key-${shortName(key)}.txt`, new Blob([`${code}\n`], { type: "text/plain" }));
    const isWrittenDown = await ask(t("codeOf", { key: shortName(key) }), (reply) => [
      h("p.recovery-code", code),
      h("p", t("keepSafe")),
      isOwnCopy && h("p.notice", t("ownCopy")),
      h(
        "div.row.ending",
        button(t("download"), download, { icon: "download" }),
        button(t("saved"), () => reply(true), { look: "primary" }),
      ),
    ]);
    if (!isWrittenDown) return;
    changeKey(player, key, { isWrittenDown });
    paint();
  }

  async function remove(/** @type {OwnKey} */ { key }) {
    if (!(await confirmed(t("remove"), t("removal", { key: shortName(key) }), t("remove"), "danger"))) return;
    removeKey(player, key);
    answer(player, [key]);
    paint();
  }

  async function renew() {
    if (!(await confirmed(t("renew"), t("renewal"), t("renew")))) return;
    adoptKey(player, await newKey());
    paint();
  }

  addEventListener("storage", paint, { signal });
  paint();
  return panel(t("title"), place);
}

async function showQrCode(/** @type {OwnKey} */ { key, seed }) {
  const link = `${SERVER}/key#${await recoveryCode(seed)}`;
  await ask(t("move"), () => [
    qrCode(link, t("qrCode")),
    h("p", t("scan", { key: shortName(key) })),
    h("p.muted", t("private")),
  ]);
}
