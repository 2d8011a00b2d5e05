/** Whether notices are pushed to this device, and which. */
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { SERVER } from "../core/server.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";
import { chooseKinds, obstacle, present, turnOff, turnOn, wasTurnedOn } from "../push/device.js";
import { choices } from "./mail.js";

const t = phrases("account/push");

export async function pushPanel() {
  const place = h("div.stack");

  async function paint() {
    const subscription = await present();
    keepingFocus(place, () => fill(place, subscription ? whileOn(subscription) : whileOff()));
  }

  function whileOff() {
    const why = obstacle();
    if (why) return h("p.muted", t(why, { server: SERVER }));
    async function start() {
      if (!(await turnOn())) toast(t("notAllowed"));
      await paint();
    }
    return [
      wasTurnedOn() ? h("p.notice", t("ended")) : h("p.muted", t("why")),
      h("div.row", button(t("turnOn"), start)),
    ];
  }

  function whileOn(/** @type {Api["PushSubscription"]} */ { kinds, failing }) {
    async function stop() {
      await turnOff();
      await paint();
    }
    async function test() {
      await post("/me/push/test").finally(paint);
      toast(t("tested"));
    }
    const state = h("p", t(kinds.length ? "on" : "noKinds"));
    async function save(/** @type {string[]} */ chosen) {
      await chooseKinds(chosen);
      state.textContent = t(chosen.length ? "on" : "noKinds");
    }
    return [
      state,
      failing && h("p.notice", t("failing")),
      h("div.row", button(t("turnOff"), stop), button(t("test"), test)),
      choices(t("when"), kinds, save),
    ];
  }

  await paint();
  return panel(t("title"), place);
}
