/** Lets an opponent, an organiser or an arbiter put time into a seat's bank. */
import { h, redraw } from "../core/dom.js";
import { dataOf } from "../core/entries.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { lengthInWords } from "../core/time.js";
import { ask } from "../frame/dialog.js";
import { field, form, select } from "../frame/form.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */
/** @typedef {import("./gifts.js").Gifts} Gifts */

const t = phrases("game/giving");

const AMOUNTS = [15, 60, 300, 900, 3600, 6 * 3600, ...[1, 2, 3, 7, 14, 30].map((days) => days * 86_400)];

/** @type {(game: LiveGame, gifts: Gifts) => number[]} The seats that can take a gift now. A bot needs none. */
const takers = ({ view }, { room }) =>
  view.seats.flatMap(({ player }, seat) => (room[seat] > 0 && !player?.bot ? seat : []));

/** @type {(game: LiveGame, gifts: Gifts) => boolean} */
export const mayGive = (game, gifts) => game.view.status === "playing" && takers(game, gifts).length > 0;

/** @type {(game: LiveGame, gifts: Gifts) => HTMLElement} */
export const givingLink = (game, gifts) =>
  h("button.link", { type: "button", onclick: () => askGift(game, gifts) }, t("title"));

/** @type {(game: LiveGame, gifts: Gifts) => Promise<void>} */
async function askGift(game, gifts) {
  const name = (/** @type {number} */ seat) => nameOf(game.view.seats[seat].player);
  const given = () => dataOf(game.entries, "TimeGiven").filter(({ by }) => by === account?.player.id).length;
  const [before, seats, closed] = [given(), takers(game, gifts), new AbortController()];

  await ask(
    t("title"),
    (close) => {
      const taker = select(
        "seat",
        seats.map((seat) => [seat, name(seat)]),
        game.view.to_move ?? undefined,
      );
      const rest = h("div.stack");
      const element = form([seats.length > 1 && field(t("to"), taker), rest], t("title"), async (values) => {
        await game.give(Number(taker.value), Number(values.seconds));
        close(null);
      });

      function paint() {
        const seat = Number(taker.value);
        const room = gifts.room[seat];
        element.querySelector(".primary")?.toggleAttribute("disabled", !room);
        redraw(rest, [seat, room], () =>
          room
            ? [amountField(game.view.move_seconds, room), h("p.muted", t("effect", { name: name(seat) }))]
            : h("p", t("full", { name: name(seat) })),
        );
      }
      taker.addEventListener("change", paint);
      gifts.addEventListener("change", paint, { signal: closed.signal });
      // The gift may arrive though its answer is lost, and a form that stayed would invite a second.
      game.addEventListener("change", () => given() > before && close(null), { signal: closed.signal });
      paint();
      return element;
    },
    game.thisPart,
  );
  closed.abort();
}

/** @type {(moveSeconds: number, room: number) => HTMLElement} It proposes about one move's time. */
function amountField(moveSeconds, room) {
  const amounts = [...new Set(AMOUNTS.map((seconds) => Math.min(seconds, room)))];
  const control = select(
    "seconds",
    amounts.map((seconds) => [seconds, lengthInWords(seconds)]),
    amounts.find((seconds) => seconds >= moveSeconds) ?? room,
  );
  return field(
    t("amount"),
    control,
    amounts.includes(room) ? t("most", { time: lengthInWords(room) }) : undefined,
  );
}
