/** Registers the service worker, which opens the app with no connection and receives pushes. */
import { isOwnCopy } from "./server.js";

/** @type {Promise<ServiceWorkerRegistration | undefined> | undefined} */
let registering;

/** The worker, once it is active. There is none without HTTPS, nor under `vortejo open`. */
export function registration() {
  registering ??= register().catch(() => {
    registering = undefined;
    return undefined;
  });
  return registering;
}

async function register() {
  if (isOwnCopy || !navigator.serviceWorker) return undefined;
  const found = await navigator.serviceWorker.register(trusted("/service-worker.js"));
  const coming = found?.active ? null : (found?.installing ?? found?.waiting);
  while (coming && coming.state !== "activated") {
    if (coming.state === "redundant") throw new Error("The worker could not keep its files.");
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return found;
}

/** @type {(address: string) => string} The page's policy admits no script's address as a bare string. */
function trusted(address) {
  const { trustedTypes } = /** @type {Json} */ (window);
  return (
    trustedTypes?.createPolicy("worker", { createScriptURL: () => address }).createScriptURL("") ?? address
  );
}
