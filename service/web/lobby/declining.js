/** Declining an invitation, and saying who has. `path` is `/games/ID` or `/tournaments/ID`. */
import { get, insist, post, tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { refreshWaiting } from "../core/waiting.js";
import { button } from "../frame/button.js";
import { toast } from "../frame/notices.js";

const t = phrases("lobby/declining");
const REFRESH_MS = 5000;

/** @typedef {{ declined: Person[], cannot_fill?: boolean }} Declines */

/** Fires an event named after a path when the visitor has declined there. */
const declining = new EventTarget();

/** @type {Map<string, Declines>} The last answers, so that a page that is drawn again does not flicker. */
const known = new Map();

const isMe = (/** @type {Person} */ { id }) => id === account?.player.id;

/** @type {(path: string, afterwards: () => unknown) => HTMLElement} */
function plainDeclineButton(path, afterwards) {
  async function decline() {
    await insist(`${path}/decline`);
    toast(t("done"));
    declining.dispatchEvent(new Event(path));
    await markInvitationRead(path).catch(tolerate);
    refreshWaiting();
    await afterwards();
  }
  return button(t("decline"), decline, { look: "quiet" });
}

/** @type {(path: string, afterwards: () => unknown) => HTMLElement} It hides once the visitor has declined. */
export function declineButton(path, afterwards) {
  const element = plainDeclineButton(path, afterwards);
  follow(path, element, ({ declined }) => {
    element.hidden = declined.some(isMe);
  });
  return element;
}

/**
 * Gives each row that is an invitation a button. `paths` has one entry for each row.
 * @type {(list: HTMLElement, paths: (string | false)[], afterwards: () => unknown) => HTMLElement}
 */
export function declinable(list, paths, afterwards) {
  for (const [row, path] of paths.entries())
    if (path) list.children[row].lastElementChild?.append(plainDeclineButton(path, afterwards));
  return list;
}

/** Keeps itself up to date, and is hidden while nobody has declined. */
export function declinedNote(/** @type {string} */ path) {
  const element = h("p.muted.declined", { role: "status", hidden: true });
  follow(path, element, (declines) => {
    element.hidden = declines.declined.length === 0;
    redraw(element, declines, () => inWords(declines));
  });
  return element;
}

/** An invitation that has been answered has been seen, though its page was never opened. */
async function markInvitationRead(/** @type {string} */ path) {
  /** @type {{ notices: Notice[] }} */
  const { notices } = await get("/me/notices?limit=100");
  const ids = notices.filter(({ page, read }) => page === path && !read).map(({ id }) => id);
  if (ids.length) await post("/me/notices/read", { ids });
}

function inWords(/** @type {Declines} */ { declined, cannot_fill }) {
  if (declined.some(isMe)) return t("mine");
  const who = t("others", { names: listOf(declined.map(nameOf)), count: declined.length });
  return cannot_fill ? `${who} ${t("cannotFill")}` : who;
}

/** @type {(path: string, element: HTMLElement, show: (declines: Declines) => void) => void} */
function follow(path, element, show) {
  let asked = 0;
  async function read() {
    const mine = ++asked;
    const declines = await get(`${path}/declines`).catch(tolerate);
    if (!declines || mine !== asked) return;
    known.set(path, declines);
    show(declines);
  }
  const timer = setInterval(() => {
    if (element.isConnected) return document.hidden || read();
    clearInterval(timer);
    declining.removeEventListener(path, read);
  }, REFRESH_MS);
  declining.addEventListener(path, read);
  show(known.get(path) ?? { declined: [] });
  read();
}
