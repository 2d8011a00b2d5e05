/** The page for an address that names nothing. */
import { notFound } from "../frame/failure.js";

export function page() {
  throw notFound();
}
