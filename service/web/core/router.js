/** Shows the page for an address: /rules/classic is drawn by pages/rules.js, with the parts ["classic"]. */
import { failure } from "../frame/failure.js";
import { afterPress } from "../frame/press.js";
import { Problem } from "./api.js";
import { fill } from "./dom.js";
import { session } from "./session.js";

/** Fires `leave` when the address changes, and `arrive` once a page is shown. */
export const router = new EventTarget();

/** @type {HTMLElement} */
let outlet;
let visit = new AbortController();
let shownAddress = "";

export function startRouter(/** @type {HTMLElement} */ main) {
  outlet = main;
  addEventListener("click", followLink);
  addEventListener("popstate", () => address() !== shownAddress && show());
  session.addEventListener("change", () => show());
  show();
}

export async function go(/** @type {string} */ path) {
  if (path !== address() + location.hash) history.pushState(null, "", path);
  await show();
  scrollTo(0, 0);
  outlet.focus({ preventScroll: true });
}

/** For a page that keeps its state in its query: changes the address, and draws nothing. */
export function replaceAddress(/** @type {string} */ path) {
  history.replaceState(null, "", path);
  shownAddress = address();
}

export function setTitle(/** @type {string} */ title) {
  document.title = title ? `${title} · Vortejo` : "Vortejo";
}

/** Draws the page at the present address afresh. */
export async function show() {
  const isFirst = !shownAddress;
  if (address() !== shownAddress) router.dispatchEvent(new Event("leave"));
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  shownAddress = address();
  outlet.ariaBusy = "true";
  const page = await load(signal, isFirst);
  await afterPress();
  if (!signal.aborted) draw(page);
}

/** Ends the visit of a page that cannot go on, and shows another in its place. */
export function replacePage(/** @type {Page} */ page) {
  visit.abort();
  draw(page);
}

function draw(/** @type {Page} */ page) {
  outlet.ariaBusy = null;
  fill(outlet, page.content);
  setTitle(page.title);
  router.dispatchEvent(new Event("arrive"));
}

/** @type {(signal: AbortSignal, isFirst: boolean) => Promise<Page>} */
async function load(signal, isFirst) {
  const [name = "home", ...parts] = location.pathname.split("/").filter(Boolean).map(decoded);
  const module = await import(`../pages/${/^[a-z-]+$/.test(name) ? name : "missing"}.js`).catch(
    (error) => error,
  );
  if (module instanceof Error) {
    // A tab that was open through an upgrade asks for modules that the server no longer has.
    if (!isFirst && navigator.onLine) location.reload();
    const code = isFirst && module.name === "NotFoundError" ? "not_found" : "unreachable";
    // A browser does not ask again for a script that it has failed to get.
    return failure(new Problem({ status: 0, code, detail: "" }), () => location.reload());
  }
  try {
    return await module.page({ parts, query: new URLSearchParams(location.search), signal });
  } catch (error) {
    return failure(error, show);
  }
}

function followLink(/** @type {MouseEvent} */ event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const elsewhere = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || elsewhere || link.origin !== location.origin || link.target || link.download) return;
  if (link.hash && link.pathname + link.search === address()) return;
  event.preventDefault();
  go(link.pathname + link.search + link.hash);
}

function decoded(/** @type {string} */ part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

const address = () => location.pathname + location.search;
