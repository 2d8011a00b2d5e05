/** /key takes a key from its recovery code, and /key#{code} is the link in a QR code. */
import { cardPage } from "../account/link.js";
import { get, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";
import { isolated, phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { go, show } from "../core/router.js";
import { account } from "../core/session.js";
import { button } from "../frame/button.js";
import { field, form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { signInFirst } from "../frame/sign-in.js";
import { canCheckSignatures } from "../proof/notes.js";
import { pairFrom } from "../signing/ed25519.js";
import { adoptKey, keysOf, shortName } from "../signing/keyring.js";
import { seedIn } from "../signing/recovery-code.js";

/** @typedef {import("../signing/keyring.js").OwnKey} OwnKey */

const t = phrases("pages/key");

/** The code that a link brought. It waits here, and in no address or storage, while the visitor signs in. */
let offered = "";

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  const { pathname, hash } = location;
  // The link that skips to the content leaves a fragment too.
  if (hash && hash !== "#main") offered = hash;
  history.replaceState(null, "", pathname);
  addEventListener("hashchange", () => location.hash !== "#main" && show(), { signal });
  signal.addEventListener("abort", () => {
    if (location.pathname !== pathname) offered = "";
  });

  if (!(await canCheckSignatures)) return cardPage(t("title"), h("p", t("cannotSign")));
  if (!account) return signInFirst(t("title"));
  const { player } = account;
  try {
    return cardPage(
      t("title"),
      offered ? await consent(player, await pairFrom(await seedIn(offered))) : typing(player),
    );
  } catch (error) {
    return cardPage(t("title"), [h("p.notice", t("badLink"), " ", explain(error)), typing(player)]);
  }
}

function typing(/** @type {Person} */ player) {
  const code = h("textarea.key-name", {
    name: "code",
    required: true,
    rows: 3,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const fields = [field(t("code"), code, t("where")), h("p", t("onlyOwn")), effect(player)];
  return form(fields, t("use"), async (values) =>
    take(player, { ...(await pairFrom(await seedIn(values.code))), isWrittenDown: true }),
  );
}

/** @type {(player: Person, pair: OwnKey) => Promise<Child>} Anyone can send a link, so it does nothing unasked. */
async function consent(player, pair) {
  const facts = { key: shortName(pair.key), name: isolated(player.name) };
  const leave = h("a.button", { href: "/account" }, t("no"));
  if (keysOf(player.id)[0]?.key === pair.key)
    return [h("p", t("held", facts)), h("a.button", { href: "/account" }, t("account"))];
  /** @type {{ keys: Api["UsedKey"][], next: string | null } | undefined} */
  const used = await get(`/players/${player.id}/keys`).catch(tolerate);
  const isStrange = used && !used.next && !used.keys.some(({ key }) => key === pair.key);
  return [
    h("p", h("b", t("offer", facts))),
    h("p", t("onlyScanned")),
    isStrange && h("p.notice", t("strange")),
    effect(player),
    h(
      "div.row.ending",
      leave,
      button(t("use"), () => take(player, pair), { look: "primary" }),
    ),
  ];
}

function effect(/** @type {Person} */ player) {
  const [own] = keysOf(player.id);
  return own && h("p.muted", t("replaces", { key: shortName(own.key) }), own.locks && [" ", t("unlocks")]);
}

/** @type {(player: Person, pair: OwnKey) => Promise<void>} */
async function take(player, pair) {
  adoptKey(player.id, pair);
  toast(t("held", { key: shortName(pair.key) }));
  await go("/account");
}
