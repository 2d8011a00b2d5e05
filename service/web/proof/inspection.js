/** Keeps checking one game. It needs nothing of the server but the events, and no check waits for another. */
import { get, Problem, tolerate } from "../core/api.js";
import { keepFresh } from "../core/refresh.js";
import { pause } from "../core/time.js";
import * as checks from "./checks.js";
import { fault, summary, unchecked } from "./findings.js";
import { kept } from "./kept.js";
import { canCheckSignatures } from "./notes.js";
import { signers } from "./signers.js";
import { stamped } from "./stamped.js";
import { isAhead, reviewStamps, stamping } from "./stamping.js";
import { witnessed } from "./witnessed.js";

/** @typedef {import("./findings.js").Check} Check */
/** @typedef {import("./findings.js").Exhibits} Exhibits */
/** @typedef {import("./findings.js").Finding} Finding */
/** @typedef {Pick<Exhibits, "stored" | "record" | "kept" | "known">} Copy */

const RECORD_PATIENCE_MS = 1500;
const STALE_MS = 3000;

/** Those that this browser can run. An earlier one's fault explains a later one's, and is named first. */
const CHECKS = await possibleChecks();

/** Fires `change` whenever a check has something to say. */
export class Inspection extends EventTarget {
  /** @type {Copy | undefined} The one that showed the first fault. None that is older than the events at fault. */
  evidence;
  /** Whether the server has given neither the record nor the events. */
  isUnanswered = false;

  /** @type {import("../game/live.js").LiveGame | undefined} */
  #game;
  #isRead = () => false;
  /** @type {Copy | undefined} */
  #copy;
  /** @type {Map<Check, { round: number, findings: Finding[] }>} */
  #results = new Map();
  #round = 0;
  #requests = 0;
  #adopted = 0;
  #askedAt = 0;

  /**
   * @param {string} id
   * @param {AbortSignal} signal Ends the checking.
   */
  constructor(id, signal) {
    super();
    this.id = id;
    /** Settles once the events have been looked at, or could not be had. */
    this.firstLook = this.refresh();
    keepFresh(() => this.refreshIfStale(), signal);
    stamping.addEventListener("change", () => this.examine(), { signal });
  }

  /** Faults come first, and then what bears out the headline. */
  get findings() {
    const found = CHECKS.map((check) => this.#results.get(check)?.findings ?? []);
    const rank = (/** @type {Finding[]} */ some) =>
      some.some(isFault) ? 0 : some[0]?.state === "summary" ? 1 : 2;
    return found.sort((a, b) => rank(a) - rank(b)).flat();
  }

  get faults() {
    return this.findings.filter(isFault);
  }

  /**
   * Holds what the page is told to the same checks.
   * @param {import("../game/live.js").LiveGame} game
   * @param {() => boolean} isRead Whether someone is reading the findings.
   */
  follow(game, isRead) {
    [this.#game, this.#isRead] = [game, isRead];
    let { seq } = game.view;
    let wasOffline = false;
    game.addEventListener("change", () => {
      const hasMoved = game.view.seq !== seq;
      const needsReceipt = game.seat >= 0 && isAhead(game.entries.at(-1)?.event.at ?? "");
      // A server cuts off a watcher to whom it would send a damaged event.
      if (game.isOffline !== wasOffline || (hasMoved && (game.isOver || isRead() || needsReceipt)))
        this.refresh();
      [seq, wasOffline] = [game.view.seq, game.isOffline];
      this.examine();
    });
  }

  /** Fetches all the events again, since stored ones can change with no word to the page. */
  async refresh() {
    const game = this.#game;
    const before = { kept: kept(this.id), known: Math.max(game?.view.seq ?? 0, game?.entries.length ?? 0) };
    const request = ++this.#requests;
    this.#askedAt = performance.now();
    const path = `/games/${this.id}`;
    const withRecord = get(`${path}/record?witnessed=true`).then(async (record) => {
      await this.#adopt(request + 0.5, { ...before, stored: record.events, record });
      return true;
    }, tolerate);
    if (await Promise.race([withRecord, pause(RECORD_PATIENCE_MS)])) return;
    const bare = await get(`${path}/events`).catch((error) => {
      tolerate(error);
      const hasVanished = error.code === "not_found" && (before.known > 0 || before.kept.receipts.length > 0);
      return hasVanished && { events: [] };
    });
    if (bare) await this.#adopt(request, { ...before, stored: bare.events });
    else if (!(await withRecord)) {
      this.isUnanswered = !this.#copy;
      this.dispatchEvent(new Event("change"));
    }
  }

  /** A record costs the server more than a move, so a crowd that only watches does not keep asking for it. */
  async refreshIfStale() {
    const isConcerned = this.#isRead() || (this.#game?.seat ?? -1) >= 0;
    if ((isConcerned || !this.#copy) && performance.now() - this.#askedAt > STALE_MS) await this.refresh();
  }

  /** A server that takes a lie back is not excused by it, so a fault stays until it is forgiven. */
  forgive(/** @type {Check} */ check) {
    this.#results.delete(check);
    this.examine();
  }

  /** A later request outranks an earlier one, and a record outranks the bare events. */
  async #adopt(/** @type {number} */ rank, /** @type {Copy} */ copy) {
    if (rank < this.#adopted) return;
    [this.#adopted, this.#copy, this.isUnanswered] = [rank, copy, false];
    await this.examine();
  }

  /** Runs every check on what is at hand. It settles without waiting for those that ask the server. */
  async examine() {
    const copy = this.#copy;
    if (!copy) return;
    const seen = [...(this.#game?.entries ?? [])];
    const entries = seen.length > copy.stored.length ? seen : copy.stored;
    const exhibits = { ...copy, id: this.id, seen, entries, view: this.#game?.view, isRead: this.#isRead() };
    const isOutrun = seen.length > Math.max(copy.stored.length, copy.known);
    const round = ++this.#round;
    // Whatever keeps this from reading the events is a fault, which a check names.
    reviewStamps(this.id, entries, copy.record).catch(failure);
    const running = CHECKS.map(async (check) => {
      const findings = await check(exhibits).catch(failure);
      const last = this.#results.get(check);
      if (last && (last.findings.some(isFault) || (last.round > round && !findings.some(isFault)))) return;
      if (this.faults.length === 0 || !this.evidence) this.evidence = isOutrun ? undefined : copy;
      this.#results.set(check, { round, findings });
      this.dispatchEvent(new Event("change"));
    });
    await Promise.all(running.filter((_, at) => ![checks.serverKey, witnessed].includes(CHECKS[at])));
  }
}

const isFault = (/** @type {Finding} */ { state }) => state === "fault";

/** A check throws if the server does not answer it, or if what it reads is not of the format. */
const failure = (/** @type {unknown} */ error) => [
  error instanceof Problem ? unchecked("unanswered") : fault("unreadable"),
];

/** @returns {Promise<Check[]>} */
async function possibleChecks() {
  const { order, chain, retelling, seals, shown, deal, signature, serverKey, receipts, ledger } = checks;
  if (!crypto.subtle) return [order, retelling, async () => [summary("plainHttp"), unchecked("noCrypto")]];
  const unsigned = [order, chain, retelling, seals, shown, deal];
  if (!(await canCheckSignatures))
    return [...unsigned, async () => [summary("oldBrowser"), unchecked("noEd25519")]];
  return [...unsigned, signature, serverKey, receipts, ledger, signers, stamped, witnessed];
}
