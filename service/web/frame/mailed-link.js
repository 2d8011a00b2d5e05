/** Asks whoever follows a link from a mail to sign in, if they are not, and leaves them on that page. */
import { router } from "../core/router.js";
import { account, suspended } from "../core/session.js";
import { me, waiting } from "../core/waiting.js";
import { signInForMail } from "./sign-in.js";

/** Call it before the router starts. It takes the mail's mark off the address, which may be passed on. */
export function greetMailedLink() {
  const address = new URL(location.href);
  if (address.searchParams.get("from") !== "mail") return;
  address.searchParams.delete("from");
  history.replaceState(null, "", address);
  const undecided = new AbortController();
  const { signal } = undecided;

  // A token that was revoked elsewhere is found out only when it is used, and the page is then drawn again.
  function askIfSignedOut() {
    if (account) return;
    undecided.abort();
    if (!suspended && !document.querySelector(".credentials")) signInForMail();
  }
  router.addEventListener("arrive", askIfSignedOut, { signal });
  waiting.addEventListener("change", () => me && undecided.abort(), { signal });
}
