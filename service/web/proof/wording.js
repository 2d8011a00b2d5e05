/** Says exactly what a check found. */
import { phrases } from "../core/language.js";

export const inWords = phrases({
  chain: [
    "The chain of {count} {count|event|events} is unbroken.",
    "La ĉeno de {count} {count|evento|eventoj} estas senrompa.",
  ],
  misplaced: ["Event {seq} is missing or out of place.", "Evento {seq} mankas aŭ estas mislokita."],
  broken: [
    "Event {seq} has been altered, or event {next} has: their hashes do not link.",
    "Evento {seq} aŭ {next} estis ŝanĝita: iliaj haketaĵoj ne kongruas.",
  ],
  retold: [
    "Event {seq} in the record is not the one that this page was shown.",
    "Evento {seq} en la protokolo ne estas tiu, kiun ĉi tiu paĝo ricevis.",
  ],
  seals: [
    "Every seal is open, and matches what it hid ({count}).",
    "Ĉiu sigelo estas malfermita kaj kongruas kun sia enhavo ({count}).",
  ],
  someSeals: [
    "The seals on your own tiles match ({count}). The others open at the end ({shut}).",
    "La sigeloj de viaj pecoj kongruas ({count}). La ceteraj malfermiĝos je la fino ({shut}).",
  ],
  noSeals: [
    "The seals stay shut until the game ends ({shut}).",
    "La sigeloj restas fermitaj ĝis la fino ({shut}).",
  ],
  badSeal: [
    "What was opened in event {seq} does not match its seal.",
    "La enhavo de evento {seq} ne kongruas kun ĝia sigelo.",
  ],
  withheld: [
    "The game is over, but the seal of event {seq} is still shut.",
    "La ludo finiĝis, sed la sigelo de evento {seq} restas fermita.",
  ],
  shown: [
    "The board and scores on this page are those in the events.",
    "La tabulo kaj poentoj sur ĉi tiu paĝo estas tiuj de la eventoj.",
  ],
  misshown: [
    "The board, scores or result on this page differ from the events.",
    "La tabulo, poentoj aŭ rezulto sur ĉi tiu paĝo malsamas ol la eventoj.",
  ],
  deal: [
    "The server was bound to its secret before this browser added randomness, and recorded that randomness.",
    "La servilo fiksis sian sekreton antaŭ ol ĉi tiu retumilo aldonis hazardon, kaj registris tiun hazardon.",
  ],
  noCommitment: [
    "This browser did not join the game, so it cannot say when the deal was fixed.",
    "Ĉi tiu retumilo ne aliĝis al la ludo, do ĝi ne scias, kiam la disdono estis fiksita.",
  ],
  recommitted: [
    "The server has changed the commitment that it gave before you joined.",
    "La servilo ŝanĝis la promeson, kiun ĝi donis antaŭ via aliĝo.",
  ],
  lostEntropy: [
    "The record does not hold the randomness that this browser sent.",
    "La protokolo ne enhavas la hazardon, kiun ĉi tiu retumilo sendis.",
  ],
  signed: [
    "The server's signature covers the events up to number {seq}.",
    "La subskribo de la servilo kovras la eventojn ĝis numero {seq}.",
  ],
  unsigned: [
    "The server's signature does not hold for event {seq}.",
    "La subskribo de la servilo ne validas por evento {seq}.",
  ],
  pinned: [
    "The key is the one that this browser first saw here, or its endorsed successor.",
    "La ŝlosilo estas tiu, kiun ĉi tiu retumilo unue vidis ĉi tie, aŭ ĝia aprobita posteulo.",
  ],
  strangeKey: [
    "The server signs with another key than before, and the old one has not endorsed it.",
    "La servilo subskribas per alia ŝlosilo ol antaŭe, kaj la malnova ne aprobis ĝin.",
  ],
  receipts: [
    "The record agrees with the {count} {count|receipt|receipts} that this browser kept.",
    "La protokolo kongruas kun {count} {count|kvitanco konservita|kvitancoj konservitaj} ĉi tie.",
  ],
  brokenReceipt: [
    "The record contradicts your receipt for event {seq}.",
    "La protokolo kontraŭdiras vian kvitancon pri evento {seq}.",
  ],
  ledger: [
    "The signed public ledger holds this record, as entry {index}.",
    "La subskribita publika registro enhavas ĉi tiun protokolon, kiel eron {index}.",
  ],
  noLedger: [
    "The last move was not yet in the public ledger.",
    "La lasta movo ankoraŭ ne estis en la publika registro.",
  ],
  badLedger: [
    "The proof that the ledger holds this record is false.",
    "La pruvo, ke la registro enhavas ĉi tiun protokolon, estas falsa.",
  ],
  noCrypto: [
    "The chain, the seals and the signatures: a browser offers its cryptography only over HTTPS. It still keeps your receipts.",
    "La ĉeno, la sigeloj kaj la subskriboj: retumilo ebligas kriptografion nur per HTTPS. Ĝi tamen konservas viajn kvitancojn.",
  ],
  noEd25519: [
    "Signatures, receipts and the ledger: this browser lacks Ed25519.",
    "Subskriboj, kvitancoj kaj la registro: al ĉi tiu retumilo mankas Ed25519.",
  ],
  unreadable: [
    "The record is not in a form that can be checked.",
    "La protokolo ne havas kontroleblan formon.",
  ],
  unfetched: ["The record could not be fetched.", "Ne eblis elŝuti la protokolon."],
  rules: [
    "This page does not play the game again. To check every draw, word and score, download the record and run:",
    "Ĉi tiu paĝo ne reludas la ludon. Por kontroli ĉiun tiron, vorton kaj poenton, elŝutu la protokolon kaj rulu:",
  ],
});

/** @typedef {Parameters<typeof inWords>[0]} Claim */
