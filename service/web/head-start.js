/**
 * Asks for a game while the first script is still arriving, which saves a round trip. It is served by itself, so it
 * imports nothing. `core/api.js` takes each answer once.
 */

const [, game] = /^\/games\/([a-z2-7]+)$/.exec(location.pathname) ?? [];

if (game && !window.headStart) {
  const token = storedToken();
  const asked = { headers: new Headers(token ? { Authorization: `Bearer ${token}` } : {}) };
  const ask = (/** @type {string} */ address) =>
    fetch(address, { ...asked, signal: AbortSignal.timeout(20_000) }).catch(() => undefined);
  const addresses = [`/api/v1/games/${game}`, "/api/v1/rulesets"];
  window.headStart = new Map(addresses.map((address) => [address, { token, answer: ask(address) }]));
}

/** @returns {string | undefined} */
function storedToken() {
  try {
    return JSON.parse(localStorage.getItem("vortejo.account") ?? "null")?.token;
  } catch {
    return undefined;
  }
}
