/** Starts the client: the frame, then the page at the present address. */
import { h } from "./core/dom.js";
import { language, phrases } from "./core/language.js";
import { watchLanguage } from "./core/own-language.js";
import { startRouter } from "./core/router.js";
import { watchWaiting } from "./core/waiting.js";
import { startApp } from "./frame/app.js";
import { watchBackdrops } from "./frame/backdrop.js";
import { footer } from "./frame/footer.js";
import { header } from "./frame/header.js";
import { greetMailedLink } from "./frame/mailed-link.js";
import { notices } from "./frame/notices.js";
import { suspensionBanner } from "./frame/suspension.js";
import { watchPush } from "./push/device.js";
import { provideKeys } from "./signing/keyring.js";
import "./frame/theme.js";
import { watchForStamps } from "./proof/stamping.js";

const t = phrases("main");

const main = h("main", { id: "main", tabindex: -1 });
document.documentElement.lang = language;
const skip = h("a.skip", { href: "#main" }, t("skip"));
document.body.append(skip, header(), suspensionBanner(), main, footer(), notices);
greetMailedLink();
startRouter(main);
watchBackdrops();
watchForStamps();
watchWaiting();
watchLanguage();
watchPush();
provideKeys();
startApp();
