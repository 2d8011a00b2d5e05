/** Knows the server's own address, which is not this page's under `vortejo open`. */

const named = document.querySelector("meta[name=server]")?.getAttribute("content");

/** The origin for links that go to other people. */
export const SERVER = named ?? location.origin;

/** Whether this page comes from the player's own computer, and not from the server. */
export const isOwnCopy = Boolean(named);
