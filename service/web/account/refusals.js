/** Why a change to an account was refused. */
import { phrases } from "../core/language.js";
import { restating } from "../core/restate.js";

export const refused = restating(
  phrases({
    not_your_password: ["That is not your present password.", "Tio ne estas via nuna pasvorto."],
    bad_address: [
      "That is not one mail address of the form ana@example.org, with no accents before the @.",
      "Tio ne estas unu retadreso de la formo ana@example.org, sen supersignoj antaŭ la @.",
    ],
    no_address: ["Give a mail address first.", "Unue donu retadreson."],
    bad_link: [
      "This link is unknown, used or out of date.",
      "Ĉi tiu ligilo estas nekonata, jam uzita aŭ eksvalida.",
    ],
  }),
);
