/** Tells the server this browser's language and time zone when they change, for the player's mail and pushes. */
import { call, tolerate } from "./api.js";
import { language } from "./language.js";
import { account, session } from "./session.js";
import { forget, recall, remember } from "./storage.js";
import { me, waiting } from "./waiting.js";

let isTelling = false;

/** Only a change is told, so that two devices in two languages do not take turns. */
export function watchLanguage() {
  session.addEventListener("change", () => account || forget("language-told"));
  waiting.addEventListener("change", tell);
}

async function tell() {
  if (!me || isTelling) return;
  const body = { language, time_zone: new Intl.DateTimeFormat().resolvedOptions().timeZone };
  const told = `${me.player.id} ${body.language} ${body.time_zone}`;
  if (recall("language-told") === told) return;
  isTelling = true;
  await call("PUT", "/me/language", { body }).then(() => remember("language-told", told), tolerate);
  isTelling = false;
}
