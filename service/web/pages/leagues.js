/** /leagues lists them, /leagues/new founds one, /leagues/{id} is one, and /leagues/{id}/{n} shows one of its seasons. */
import { notFound } from "../frame/failure.js";
import { browse } from "../leagues/browse.js";
import { founding } from "../leagues/create.js";
import { screen } from "../leagues/screen.js";

/** @type {(visit: Visit) => Promise<Page>} */
export function page({ parts, signal }) {
  const [id, season] = parts;
  if (parts.length === 0) return browse();
  if (parts.length === 1) return id === "new" ? founding() : screen(id, null, signal);
  if (parts.length > 2 || !/^[1-9]\d{0,5}$/.test(season)) throw notFound();
  return screen(id, Number(season), signal);
}
