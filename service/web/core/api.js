/** Calls the public API, and turns every failure into a `Problem`. */
import { account, setAccount, suspended } from "./session.js";
import { pause, setClock } from "./time.js";

export const API = "/api/v1";
const PATIENCE_MS = 20_000;

// From here on, a head start would come too late.
window.headStart ??= new Map();

export class Problem extends Error {
  /** @param {{ status: number, code: string, detail: string, facts?: Facts }} document */
  constructor({ status, code, detail, facts = {} }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.facts = facts;
  }

  /** Whether the same request may well succeed in a moment. */
  get isPassing() {
    return this.status === 0 || this.status > 500;
  }
}

/** @type {(error: unknown) => error is Problem} Whether the server's stored events are damaged. */
export const isDamage = (error) => error instanceof Problem && error.code === "damaged_record";

/** @typedef {{ body?: unknown, headers?: Record<string, string>, signal?: AbortSignal, root?: string, token?: string }} Details */

/** @type {(method: string, path: string, details?: Details) => Promise<Response>} */
export async function request(
  method,
  path,
  { body, headers, signal, root = API, token = account?.token } = {},
) {
  const begun = method === "GET" && takeBegun(root + path, token);
  const asking =
    begun ||
    fetch(root + path, {
      method,
      body: JSON.stringify(body),
      signal: signal ?? AbortSignal.timeout(PATIENCE_MS),
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "Content-Type": "application/json" }),
        ...headers,
      },
    });
  const response = (await asking.catch(unreachable)) ?? unreachable();
  // An answer that has lain waiting no longer tells the time.
  if (!begun && response.headers.get("Cache-Control") === "no-store") setClock(response.headers.get("Date"));
  if (response.ok) return response;
  const problem = new Problem(await response.json().catch(unreachable));
  heed(problem, method, token);
  throw problem;
}

/** @type {(address: string, token?: string) => Promise<Response | undefined> | undefined} */
function takeBegun(address, token) {
  const begun = window.headStart?.get(address);
  window.headStart?.delete(address);
  return begun?.token === token ? begun?.answer : undefined;
}

/** @type {(problem: Problem, method: string, token?: string) => void} What a refusal says of our token. */
function heed({ code, facts }, method, token) {
  const own = account ?? suspended;
  if (!own || own.token !== token) return;
  if (code === "bad_token") setAccount(null);
  // A refused sign-in or reset is about whoever it names, who may be someone else.
  if (code === "suspended" && method === "GET")
    setAccount({ ...own, suspension: { reason: `${facts.reason ?? ""}` } });
}

/** @type {(method: string, path: string, details?: Details) => Promise<Json>} */
export async function call(method, path, details) {
  const response = await request(method, path, details);
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return (isJson ? response.json() : response.text()).catch(unreachable);
}

/** @type {(path: string, details?: Details) => Promise<Json>} */
export const get = (path, details) => call("GET", path, details);

/** @type {(path: string, body?: unknown, details?: Details) => Promise<Json>} */
export const post = (path, body = {}, details = {}) => call("POST", path, { ...details, body });

/**
 * For requests that the server stores only once, however often they come.
 * @type {(path: string, body?: unknown, details?: Details & { onFailure?: () => void }) => Promise<Json>}
 */
export async function insist(path, body, details) {
  for (const wait of [400, 1200, 3000]) {
    try {
      return await post(path, body, details);
    } catch (error) {
      if (!(error instanceof Problem && error.isPassing)) throw error;
      details?.onFailure?.();
      await pause(wait);
    }
  }
  return post(path, body, details);
}

/** For background work that will be tried again: lets a `Problem` pass, but not a bug. */
export function tolerate(/** @type {unknown} */ error) {
  if (!(error instanceof Problem)) throw error;
}

/** @returns {never} */
function unreachable() {
  throw new Problem({ status: 0, code: "unreachable", detail: "The server cannot be reached." });
}
