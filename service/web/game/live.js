/** One game, kept up to date: its view, its turns, and every entry exactly once. */
import { API, get, insist, isDamage, tolerate } from "../core/api.js";
import { dictionaryNamed } from "../core/catalogue.js";
import { dataOf } from "../core/entries.js";
import { account, mySeat } from "../core/session.js";
import { refreshWaiting } from "../core/waiting.js";
import { keepReceipt } from "../proof/kept.js";
import { perform } from "../signing/actions.js";
import { sendGift } from "../signing/delivery.js";
import { entriesAt, wordPath } from "../signing/history.js";

const LONGEST_WAIT_MS = 5000;
const SILENCE_MS = 30_000;

/**
 * Fires `change` whenever there is something new to draw, `moved` once all of a new append has been read,
 * `caught-up` after reading the game at the start or after a break, and `damaged` once `damage` is set.
 */
export class LiveGame extends EventTarget {
  /** @type {Turn[]} */
  turns = [];
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<number, string[]>} The tiles behind each seal, once the game is over. */
  unsealed = new Map();
  isLoaded = false;
  isOffline = false;
  /** Whether the visitor can open a dispute, as a player. */
  mayDispute = false;
  /** @type {import("../core/api.js").Problem | undefined} Why the game cannot be followed any more. */
  damage;

  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;
  #attempt = 0;
  #readTo = 0;
  #isReading = false;
  #turn = new AbortController();
  #part = new AbortController();

  /**
   * @param {View} view
   * @param {Ruleset} rules
   * @param {AbortSignal} signal Ends the following.
   */
  constructor(view, rules, signal) {
    super();
    this.view = view;
    this.signal = signal;
    this.path = `/games/${view.id}`;
    this.rules = rules;
    this.dictionary = dictionaryNamed(view.dictionary.name);
  }

  /** @returns {TileKind[]} The game's own tile set, and until that is read, its dictionary's present one. */
  get kinds() {
    return dataOf(this.entries.slice(0, 1), "GameCreated")[0]?.tiles ?? this.dictionary?.tiles ?? [];
  }

  get seat() {
    return mySeat(this.view);
  }

  /** @returns {import("../signing/outbox.js").Party | undefined} The visitor's part, if the events seat them. */
  get party() {
    const player = dataOf(this.entries, "PlayerJoined").find(
      (each) => each.player === account?.player.id,
    )?.player;
    return player ? { path: this.path, player, entries: [...this.entries] } : undefined;
  }

  get isOver() {
    return this.view.status === "ended" || this.view.status === "cancelled";
  }

  get isPlaying() {
    return this.view.status === "playing" && this.seat >= 0 && !this.view.seats[this.seat].out;
  }

  /** Aborts when the present turn is over, or the page is left. */
  get thisTurn() {
    return AbortSignal.any([this.#turn.signal, this.signal]);
  }

  /** Aborts when the game ends, the visitor goes out of it, or the page is left. */
  get thisPart() {
    return AbortSignal.any([this.#part.signal, this.signal]);
  }

  /** Whether it began as rated but does not count, since its loser never moved. */
  get endedUnrated() {
    return Boolean(dataOf(this.entries, "GameEnded")[0]?.unrated);
  }

  start() {
    const { signal } = this;
    // A phone that has slept may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => !document.hidden && this.#connect(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    addEventListener("offline", () => this.#lost(), { signal });
    signal.addEventListener("abort", () => this.#hangUp());
    this.#connect();
  }

  /** For when the socket may be dead without knowing it, and the game further on than the page. */
  catchUp() {
    this.#connect();
  }

  /** Signs and sends an action. Signing needs no connection, so a move can be stamped while the server is away. */
  async act(/** @type {import("../signing/history.js").Form} */ action) {
    const { path, view } = this;
    const entries = (this.entries.length < view.seq ? await entriesAt(path) : this.entries).slice(
      0,
      view.seq,
    );
    const party = { path, player: account?.player.id ?? "", entries };
    const answer = await perform(party, action, view, this.thisTurn).catch((error) => {
      if (isDamage(error)) this.#giveUp(error);
      else if (error.code === "stale") this.#connect();
      throw error;
    });
    this.#take(answer);
  }

  /** @type {(seat: number, seconds: number) => Promise<void>} An opponent signs a gift, and nobody else does. */
  async give(seat, seconds) {
    if (this.seat >= 0) return this.act({ type: "time", seat, seconds });
    const party = { path: this.path, player: account?.player.id ?? "", entries: this.entries };
    this.#takeUnsigned(await sendGift(party, this.view.seq, { seat, seconds }));
  }

  /** An opponent signs for a word, and an arbiter does not. */
  async allow(/** @type {string} */ word) {
    if (this.seat >= 0) return this.act({ type: "allow", word });
    this.#takeUnsigned(await insist(`${wordPath(this.path, word)}/allow`));
  }

  #takeUnsigned(/** @type {Json} */ answer) {
    keepReceipt(this.view.id, answer.receipt);
    this.#take(answer);
  }

  #take(/** @type {{ game: View, events: Entry[] }} */ answer) {
    this.#adopt(answer.game);
    this.#add(answer.events);
    this.#tell("change");
    refreshWaiting();
  }

  async #connect() {
    this.#hangUp();
    if (this.signal.aborted) return;
    const attempt = this.#attempt;
    try {
      const { events } = await get(`${this.path}/events?after=${this.entries.length}`);
      for (const entry of events) this.#keep(entry);
      await this.#read();
      // Events are served even if they are damaged, and a refused socket gives no reason. The view does.
      if (this.#failures > 1 || !this.isLoaded) await get(this.path);
    } catch (error) {
      if (attempt === this.#attempt) this.#failed(error);
      else tolerate(error);
      return;
    }
    if (attempt !== this.#attempt) return;
    this.#listen();
    this.#tell("caught-up");
  }

  #listen() {
    const root = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${root}${API}${this.path}/live?after=${this.entries.length}`);
    socket.onmessage = ({ data }) => {
      this.#awaitSilence();
      this.#add([JSON.parse(data)]);
    };
    socket.onclose = () => this.#lost();
    socket.onopen = () => {
      this.#failures = 0;
      this.isOffline = false;
      this.#tell("change");
    };
    this.#socket = socket;
    this.#awaitSilence();
  }

  /** A network can drop a socket without a word, so a long silence is checked by asking. */
  #awaitSilence() {
    clearTimeout(this.#timer);
    // A ruling can change a game that has ended.
    if (this.view.status === "cancelled") return;
    const attempt = this.#attempt;
    this.#timer = setTimeout(async () => {
      const answer = await get(`${this.path}/events?after=${this.entries.length}`).catch(tolerate);
      if (attempt !== this.#attempt) return;
      if (!answer) this.#lost();
      else if (answer.events.length || this.#socket?.readyState !== WebSocket.OPEN) this.#connect();
      else this.#awaitSilence();
    }, SILENCE_MS);
  }

  #failed(/** @type {unknown} */ error) {
    tolerate(error);
    if (isDamage(error)) this.#giveUp(error);
    else this.#lost();
  }

  #giveUp(/** @type {import("../core/api.js").Problem} */ damage) {
    this.damage = damage;
    this.#hangUp();
    this.#tell("damaged");
  }

  #lost() {
    this.#hangUp();
    if (this.signal.aborted) return;
    this.isOffline = true;
    this.#tell("change");
    // The spread keeps a crowd of watchers from all returning at once.
    const wait = Math.min(LONGEST_WAIT_MS, 400 * 1.6 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), wait);
  }

  #hangUp() {
    this.#attempt++;
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
    this.#socket = undefined;
  }

  /** An entry may come by both the socket and an answer. Only the next in order is kept. */
  #keep(/** @type {Entry} */ entry) {
    if (entry.event.seq === this.entries.length + 1) this.entries.push(entry);
  }

  async #add(/** @type {Entry[]} */ entries) {
    for (const entry of entries) this.#keep(entry);
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      while (this.entries.length > this.#readTo && this.entries.at(-1)?.event.last) {
        await this.#read();
        this.#tell("moved");
      }
    } catch (error) {
      this.#failed(error);
    } finally {
      this.#isReading = false;
    }
  }

  /** The server, not this client, works out what the entries mean. */
  async #read() {
    const known = this.entries.length;
    if (known === this.#readTo) return;
    const [view, { turns }] = await Promise.all([
      known > this.view.seq ? get(this.path) : this.view,
      get(`${this.path}/turns`),
    ]);
    this.#adopt(view);
    if (turns.length >= this.turns.length) this.turns = turns;
    if (this.isOver && !this.unsealed.size) await this.#unseal();
    if (this.view.result && this.seat >= 0) await this.#askIfDisputable();
    this.#readTo = Math.max(this.#readTo, known);
    this.isLoaded = true;
    this.#tell("change");
  }

  /** Without an answer a dispute is offered, since the server can still refuse it. */
  async #askIfDisputable() {
    const { seq } = this.view;
    /** @type {Disputes | undefined} */
    const found = await get(`${this.path}/disputes`).catch(tolerate);
    if (seq === this.view.seq) this.mayDispute = !found || Boolean(found.may_open);
  }

  async #unseal() {
    /** @type {Entry[]} */
    const entries = this.entries[0].opened ? this.entries : (await get(`${this.path}/events`)).events;
    for (const { event, opened } of entries) {
      if (opened && "tiles" in opened.data) this.unsealed.set(event.seq, opened.data.tiles);
      const entry = this.entries[event.seq - 1];
      if (opened && entry) entry.opened ??= opened;
    }
  }

  #adopt(/** @type {View} */ view) {
    if (view.seq < this.view.seq) return;
    const [{ turn, to_move }, wasPlaying] = [this.view, this.isPlaying];
    this.view = view;
    if (view.turn !== turn || view.to_move !== to_move) {
      this.#turn.abort();
      this.#turn = new AbortController();
    }
    if (this.isOver || (wasPlaying && !this.isPlaying)) this.#part.abort();
  }

  #tell(/** @type {string} */ news) {
    if (!this.signal.aborted) this.dispatchEvent(new Event(news));
  }
}
