/** Turns push on and off for this browser, and keeps its subscription with the account that made it. */
import { call, get, Problem, tolerate } from "../core/api.js";
import { router } from "../core/router.js";
import { isOwnCopy } from "../core/server.js";
import { account, session, suspended } from "../core/session.js";
import { forget, recall, remember } from "../core/storage.js";
import { pause } from "../core/time.js";
import { registration } from "../core/worker.js";

const SUBSCRIBING_MS = 20_000;
const RENEWING_MS = 3000;

/** Why push cannot be turned on here, if it cannot. */
export function obstacle() {
  if (isOwnCopy) return "ownCopy";
  if (!isSecureContext) return "insecure";
  if ("PushManager" in window && "Notification" in window)
    return Notification.permission === "denied" ? "denied" : null;
  // Only Apple's phones and tablets have this property, and they offer push only to an installed app.
  return "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints
    ? "install"
    : "unsupported";
}

export const wasTurnedOn = () => recall("push") !== null;

/** This device's subscription, once any mending is done or has taken too long. */
export async function present() {
  if (obstacle() || !wasTurnedOn()) return null;
  await Promise.race([renew(), pause(RENEWING_MS)]);
  return heldByBoth();
}

/** @returns {Promise<Api["PushSubscription"] | null>} */
async function heldByBoth() {
  /** @type {[Api["PushSettings"], PushSubscription | null | undefined]} */
  const [{ subscription }, own] = await Promise.all([get("/me/push"), ownSubscription()]);
  return subscription?.endpoint === own?.endpoint ? subscription : null;
}

/** Whether the player allowed it. Safari asks them only if this is the first thing that a tap does. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  await subscribe();
  return true;
}

/** The lock keeps another tab from taking the ended subscription for a dead one, and renewing it. */
export async function turnOff() {
  await navigator.locks.request("push", async () => {
    await call("DELETE", "/me/push");
    remember("push-declined", true);
    await leave();
  });
}

export const chooseKinds = async (/** @type {string[]} */ kinds) =>
  keep(await call("POST", "/me/push/kinds", { body: { kinds } }));

export function watchPush() {
  session.addEventListener("change", leaveIfAnothers);
  leaveIfAnothers();
  session.addEventListener("change", renew);
  router.addEventListener("arrive", renew, { once: true });
  router.addEventListener("arrive", closeWhatIsInView);
  document.addEventListener("visibilitychange", closeWhatIsInView);
}

/** An earlier subscription is never used again, since it may be dead, or tied to a key that the site has lost. */
async function subscribe() {
  const { key } = await get("/me/push");
  await unsubscribe();
  const asking = (await registration())?.pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => undefined);
  const made = await Promise.race([asking, pause(SUBSCRIBING_MS)]);
  if (!made) throw new Problem({ status: 0, code: "no_push_service", detail: "" });
  const { endpoint, keys } = made.toJSON();
  const kinds = recall(`push-kinds.${account?.player.id}`);
  keep(await call("PUT", "/me/push", { body: { endpoint, keys, kinds } }));
}

function keep(/** @type {Api["PushSettings"]} */ { subscription }) {
  if (!subscription || !account) return;
  remember("push", { player: account.player.id });
  remember(`push-kinds.${account.player.id}`, subscription.kinds);
}

/**
 * A browser may drop or replace its subscription, and the server drops one that is dead or whose token has ended.
 * The lock leaves the mending to one tab.
 */
async function renew() {
  if (!wasTurnedOn() || obstacle() || Notification.permission !== "granted") return;
  await navigator.locks
    .request("push", async () => {
      if (isOnForAccount() && !(await heldByBoth()) && isOnForAccount()) await subscribe();
    })
    .catch(tolerate);
}

const isOnForAccount = () => account !== null && recall("push")?.player === account.player.id;

function leaveIfAnothers() {
  if (wasTurnedOn() && recall("push").player !== (account ?? suspended)?.player.id) leave();
}

async function leave() {
  forget("push");
  await unsubscribe();
  for (const notification of await shown()) notification.close();
}

async function closeWhatIsInView() {
  if (document.hidden || !wasTurnedOn()) return;
  for (const notification of await shown())
    if (notification.data?.path === location.pathname) notification.close();
}

const ownSubscription = async () => (await registration())?.pushManager?.getSubscription().catch(() => null);

const unsubscribe = async () => (await ownSubscription())?.unsubscribe().catch(() => false);

const shown = async () => (await (await registration())?.getNotifications?.().catch(() => [])) ?? [];
