/** The dialog in which an organiser ranks the next season's newcomers. */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { button } from "../frame/button.js";
import { announce, toast } from "../frame/notices.js";
import { askFor } from "../tournaments/asking.js";
import { command } from "./commands.js";
import { pathOf } from "./scene.js";

const t = phrases("leagues/ordering");

/** @typedef {import("./scene.js").League} League */
/** @typedef {Api["SignUp"]} SignUp */

export const newcomers = (/** @type {League} */ { sign_ups }) => sign_ups.filter(({ newcomer }) => newcomer);

/** @type {(a: SignUp, b: SignUp) => number} Those with no rating come last, and keep their order. */
const byRating = ({ rating: a }, { rating: b }) => (a && b ? b.rating - a.rating : Number(!a) - Number(!b));

export function orderNewcomers(/** @type {League} */ league) {
  const order = newcomers(league);
  const divisions = order.map(({ division }) => division);
  const rows = new Map(
    order.map((signUp) => [signUp, row(signUp, divisions, (place) => move(signUp, place))]),
  );
  const list = h("ol.ordering");

  function paint() {
    fill(
      list,
      order.map((signUp, at) => [
        divisions[at] !== divisions[at - 1] &&
          h("li.heading", h("h3", t("division", { division: divisions[at] }))),
        rows.get(signUp)?.placedAt(at),
      ]),
    );
  }

  /** @type {(signUp: SignUp, place: number) => void} */
  function move(signUp, place) {
    order.splice(place, 0, ...order.splice(order.indexOf(signUp), 1));
    paint();
  }

  function sort() {
    order.sort(byRating);
    paint();
    announce(t("sorted"));
  }

  paint();
  const fields = [h("p", t(league.season ? "later" : "first")), button(t("byRating"), sort), list];
  return askFor(t("title"), fields, t("save"), async () => {
    // Someone may have withdrawn while the dialog was open.
    const staying = newcomers(await get(pathOf(league))).map(({ player }) => player.id);
    const players = order.map(({ player }) => player.id).filter((id) => staying.includes(id));
    await command(league, "order", { players });
    toast(t("saved"));
  });
}

/** @type {(signUp: SignUp, divisions: number[], move: (place: number) => void) => { placedAt(at: number): HTMLElement }} */
function row({ player, rating }, divisions, move) {
  const option = (/** @type {number} */ at) => h("option", { value: at }, at + 1);
  const place = h("select", { "aria-label": t("placeOf", { name: nameOf(player) }) });

  /** Every place in every row would be too many options for a large league, so they wait until wanted. */
  function offerAll() {
    const { value } = place;
    if (place.length > 1) return;
    fill(place, [...divisions.keys()].map(option));
    place.value = value;
  }
  place.addEventListener("pointerdown", offerAll);
  place.addEventListener("focus", offerAll);
  place.addEventListener("change", () => {
    move(Number(place.value));
    place.focus();
  });
  const strength = rating ? `${rating.rating}${rating.provisional ? "?" : ""}` : t("unrated");
  const element = h("li", place, h("bdi", nameOf(player)), h("small", strength));
  return {
    placedAt(at) {
      if (place.length < 2) fill(place, option(at));
      place.value = `${at}`;
      return element;
    },
  };
}
