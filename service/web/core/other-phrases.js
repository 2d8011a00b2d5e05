/** Fetches the phrases that only the second script uses. That script waits for this module. */
import { language, readPhrases } from "./language.js";

await readPhrases(`${language}.rest.json`);
