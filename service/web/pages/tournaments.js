/** /tournaments lists them, /tournaments/new sets one up, and /tournaments/{id} is one of them. */
import { notFound } from "../frame/failure.js";
import { browse } from "../tournaments/browse.js";
import { creation } from "../tournaments/create.js";
import { screen } from "../tournaments/screen.js";

/** @type {(visit: Visit) => Promise<Page>} */
export function page({ parts, query, signal }) {
  if (parts.length === 0) return browse(query);
  if (parts.length > 1) throw notFound();
  return parts[0] === "new" ? creation() : screen(parts[0], signal);
}
