/** The secret in the link to a game. It follows a #, so that no log and no site that previews links sees it. */
import { recall, remember } from "../core/storage.js";

/** A chat program may take the sentence's punctuation for part of the link. */
export const secretIn = (/** @type {string} */ address) => address.match(/#join=(\w{1,200})/)?.[1];

/** @type {(game: string, secret: string) => void} So it outlasts a visit to other pages, as to reset a password. */
export const keepSecret = (game, secret) => remember(`link.${game}`, secret);

/** @type {(game: string) => string | undefined} */
export const keptSecret = (game) => recall(`link.${game}`) ?? undefined;
