/** The banner that tells a suspended player why, and goes once they are restored. */
import { get, tolerate } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { isolated, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { session, setAccount, suspended } from "../core/session.js";

const t = phrases("frame/suspension");

const ASK_AGAIN_MS = 30_000;

export function suspensionBanner() {
  const banner = h("div.suspension");

  function paint() {
    const reason = suspended?.suspension?.reason;
    fill(
      banner,
      suspended &&
        h(
          "div.notice",
          { role: "alert" },
          h("p", h("b", t("suspended", { name: nameOf(suspended.player) }))),
          reason && h("p", t("reason", { reason: isolated(reason) })),
          h("p", t("ask")),
        ),
    );
  }

  session.addEventListener("change", paint);
  document.addEventListener("visibilitychange", askAgain);
  setInterval(askAgain, ASK_AGAIN_MS);
  paint();
  askAgain();
  return banner;
}

async function askAgain() {
  if (!suspended || document.hidden) return;
  const { token } = suspended;
  /** @type {Me | undefined} */
  const me = await get("/me", { token }).catch(tolerate);
  if (me && suspended?.token === token) setAccount({ player: me.player, token });
}
