/** Lets a player say until when they are away. */
import { call, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { field, form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";

const t = phrases("account/away");

export async function awayPanel(/** @type {Person} */ player) {
  const place = h("div.stack");

  function paint(/** @type {string | undefined} */ until) {
    const input = h("input", {
      type: "datetime-local",
      name: "until",
      required: true,
      max: "9999-12-31T00:00",
    });
    const leaving = form(field(t("until"), input, t("seen")), t(until ? "change" : "save"), leave);
    const state = until
      ? h("div.heading", h("b", t("away", { when: moment(until) })), button(t("back"), comeBack))
      : h("p.muted", t("what"));
    keepingFocus(place, () => fill(place, state, h("p", t("noClock")), leaving));
  }

  async function leave(/** @type {Record<string, string>} */ values) {
    const { until } = await call("PUT", "/me/away", {
      body: { until: new Date(values.until).toISOString() },
    });
    paint(until);
    toast(t("away", { when: moment(until) }));
  }

  async function comeBack() {
    await call("DELETE", "/me/away");
    paint(undefined);
    toast(t("welcome"));
  }

  paint((await get(`/away?players=${player.id}`)).away[0]?.until);
  return panel(t("title"), place);
}
