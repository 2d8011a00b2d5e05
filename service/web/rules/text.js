/** The words of the rules pages. */
import { phrases } from "../core/language.js";

export const heading = phrases({
  board: ["The board", "La tabulo"],
  turn: ["A turn", "Vico"],
  score: ["Scoring", "Poentado"],
  end: ["The end", "La fino"],
  tiles: ["The tiles", "La pecoj"],
  every: ["In every game", "En ĉiu ludo"],
  keys: ["Laying tiles", "Kiel meti pecojn"],
  deal: ["A deal that nobody chose", "Disdono, kiun neniu elektis"],
  chain: ["A history that cannot be edited", "Historio ne redaktebla"],
  check: ["Check it yourself", "Kontrolu mem"],
  limits: ["What it does not prove", "Kion ĝi ne pruvas"],
});

export const text = phrases({
  vortludoLead: [
    "Two players build crossing words in Esperanto. A bare root, such as DOM or HUND, counts as a word.",
    "Du ludantoj konstruas kruciĝantajn vortojn en Esperanto. Nuda radiko, ekzemple DOM aŭ HUND, validas kiel vorto.",
  ],
  vortludoBoard: [
    "The 16 × 16 board is chequered with clusters of four squares, starting with blue at A1. Every cluster hides one bonus, in a new place each game, and you find it by covering it. Two flames hide on squares that have no other bonus and no star.",
    "La tabulo de 16 × 16 konsistas el alternaj kvaropoj de kampoj, komencante per blua ĉe A1. Ĉiu kvaropo kaŝas unu premion, en nova loko dum ĉiu ludo, kaj vi trovas ĝin kovrante ĝin. Du flamoj kaŝiĝas sur kampoj sen alia premio kaj sen stelo.",
  ],
  vortludoOptions: [
    "A game can be set up with the clusters' bonuses in sight, though never the flames, and with words that read from right to left.",
    "Eblas krei ludon kun videblaj premioj de la kvaropoj, sed neniam de la flamoj, kaj kun vortoj legataj de dekstre maldekstren.",
  ],
  lay: [
    "You hold seven tiles. Lay some in one row or column so that they leave no gap, then draw back up to seven. The first word covers a star, and each later play touches a tile on the board. Every run of two or more letters that you make must be a word.",
    "Vi havas sep pecojn. Metu kelkajn en unu linion aŭ kolumnon sen lasi truon, kaj poste tiru ĝis sep. La unua vorto kovras stelon, kaj ĉiu posta movo tuŝas pecon sur la tabulo. Ĉiu farita vico de du aŭ pli da literoj devas esti vorto.",
  ],
  swap: [
    "You may pass instead, or swap any of your tiles while the pool holds at least seven. A blank becomes the letter that you name, for good, and is worth nothing.",
    "Anstataŭe vi rajtas pasi, aŭ interŝanĝi pecojn dum la sako enhavas almenaŭ sep. Ĵokero por ĉiam fariĝas la litero, kiun vi elektas, kaj valoras nenion.",
  ],
  sum: [
    "For each word that you make, add up its letters with their letter bonuses, then multiply by all its word bonuses. A bonus works only in the turn that covers it. Laying all seven tiles adds {bonus} at the end.",
    "Por ĉiu farita vorto, sumigu ĝiajn literojn kun iliaj literaj premioj, kaj poste multipliku per ĉiuj ĝiaj vortaj premioj. Premio efikas nur en la vico, kiu kovras ĝin. Meti ĉiujn sep pecojn aldonas {bonus} je la fino.",
  ],
  vortludoEnd: [
    "The game ends when the pool is empty and someone lays their last tile, after three passes in a row, or at turn 1,000.",
    "La ludo finiĝas kiam la sako malplenas kaj iu metas sian lastan pecon, post tri sinsekvaj pasoj, aŭ ĉe la 1000-a vico.",
  ],
  racks: [
    "You lose the value of the tiles that you still hold. Whoever went out gains the value of the other rack too.",
    "Vi perdas la valoron de la pecoj, kiujn vi ankoraŭ havas. Kiu elĉerpis siajn pecojn, tiu ankaŭ gajnas la valoron de la alia breto.",
  ],
  classicLead: [
    "The familiar crossword game for two, in English or in Esperanto.",
    "La konata krucvorta ludo por du, en la angla aŭ en Esperanto.",
  ],
  classicBoard: [
    "The 15 × 15 board has one star in the middle. Its bonuses are always in the same places, and in sight.",
    "La tabulo de 15 × 15 havas unu stelon en la mezo. Ĝiaj premioj ĉiam estas en la samaj lokoj, kaj videblas.",
  ],
  classicEnd: [
    "The game ends when the pool is empty and someone lays their last tile, or after six turns in a row with no tile laid.",
    "La ludo finiĝas kiam la sako malplenas kaj iu metas sian lastan pecon, aŭ post ses sinsekvaj vicoj sen metita peco.",
  ],
  triwordzLead: [
    "Two to eight players make English words, one triangle at a time. Names, personal pronouns, affixes, abbreviations and hyphenated words do not count.",
    "Du ĝis ok ludantoj faras anglajn vortojn, po unu triangulo. Nomoj, personaj pronomoj, afiksoj, mallongigoj kaj vortoj kun streketo ne validas.",
  ],
  triwordzBoard: [
    "There are 10 rows of 18 triangles, pointing up and down in turn, with A1 pointing up. A tile points one way too, except for H, I, N, O, S, X and Z, which look the same upside down.",
    "Estas 10 linioj de 18 trianguloj, alterne pintantaj supren kaj malsupren; A1 pintas supren. Ankaŭ peco havas direkton, krom H, I, N, O, S, X kaj Z, kiuj aspektas same renversite.",
  ],
  triwordzTurn: [
    "You hold two tiles. Lay one on any empty triangle that points its way, and draw another. It need not touch anything or make a word, and you cannot pass or swap.",
    "Vi havas du pecojn. Metu unu sur iun ajn malplenan samdirektan triangulon, kaj tiru alian. Ĝi ne devas tuŝi ion aŭ fari vorton, kaj ne eblas pasi aŭ interŝanĝi.",
  ],
  triwordzScore: [
    "Read the whole unbroken run through your tile, along its row. If that is a word, you get a point for each letter of it and of every word inside it, even those that scored before. If it is not a word, you get nothing.",
    "Legu la tutan seninterrompan vicon tra via peco, laŭ ĝia linio. Se ĝi estas vorto, vi ricevas poenton por ĉiu litero de ĝi kaj de ĉiu vorto ene de ĝi, eĉ de jam poentintaj. Se ĝi ne estas vorto, vi ricevas nenion.",
  ],
  triwordzEnd: [
    "The game ends when all 88 tiles are laid. A player who surrenders or runs out of time ranks last, and their tiles go back to the pool. The others play on while two remain.",
    "La ludo finiĝas kiam ĉiuj 88 pecoj estas metitaj. Kiu rezignas aŭ elĉerpas sian tempon, tiu estas lasta, kaj ties pecoj reiras en la sakon. La aliaj daŭrigas dum restas du.",
  ],
  every: [
    "Who starts is drawn by lot. The highest score wins, and equal scores share the win. You lose if you surrender or let your time for a move run out. A move that breaks a rule is refused, and costs you nothing.",
    "Oni lotas, kiu komencas. La plej alta poentaro venkas, kaj egalaj poentaroj venkas kune. Vi malvenkas se vi rezignas aŭ elĉerpas la tempon por movo. Kontraŭregula movo estas rifuzata, kaj kostas nenion.",
  ],
  touch: [
    "Drag a tile, or tap it and then its square. Quickest on a phone: tap the first square, again to turn the arrow, then tap your tiles in order. Tap a word on the board for its meaning.",
    "Trenu pecon, aŭ tuŝu ĝin kaj poste ĝian kampon. Plej rapide per telefono: tuŝu la unuan kampon, denove por turni la sagon, kaj poste viajn pecojn laŭorde. Tuŝu vorton sur la tabulo por vidi ĝian signifon.",
  ],
  keys: [
    "With a keyboard: arrows move, Space turns, letters lay tiles (cx for Ĉ, ? for a blank), Backspace takes one back, Escape all of them, and Enter plays.",
    "Per klavaro: sagoj movas, spaceto turnas, literoj metas pecojn (cx por Ĉ, ? por ĵokero), retropaŝo reprenas unu, eskapo ĉiujn, kaj enigo ludas.",
  ],
  proofLead: [
    "You need not trust your opponent or this server. One file is enough to check a whole game.",
    "Vi ne devas fidi vian kontraŭulon aŭ ĉi tiun servilon. Unu dosiero sufiĉas por kontroli tutan ludon.",
  ],
  deal: [
    "Before anyone joins, the server seals a secret. Your browser keeps that seal, and only then adds randomness of its own. Every draw and every hidden bonus follows from the two together, and the secret is opened when the game ends.",
    "Antaŭ ol iu aliĝas, la servilo sigelas sekreton. Via retumilo konservas tiun sigelon, kaj nur poste aldonas propran hazardon. Ĉiu tiro kaj ĉiu kaŝita premio sekvas el ambaŭ kune, kaj la sekreto malfermiĝas je la fino de la ludo.",
  ],
  chain: [
    "Each event holds the hash of the one before. For each of your moves the server signs a receipt, which your browser keeps, and enters it in a public ledger. A changed history would contradict the server's own signature.",
    "Ĉiu evento enhavas la haketaĵon de la antaŭa. Por ĉiu via movo la servilo subskribas kvitancon, kiun via retumilo konservas, kaj enskribas ĝin en publikan registron. Ŝanĝita historio kontraŭdirus la propran subskribon de la servilo.",
  ],
  check: [
    "The Proof tab of a game lists what your browser has checked. That page comes from the server too, so for a check that owes it nothing, download the record and run the verifier, which plays the whole game again:",
    "La langeto Pruvo de ludo listigas, kion via retumilo kontrolis. Ankaŭ tiu paĝo venas de la servilo, do por sendependa kontrolo elŝutu la protokolon kaj rulu la kontrolilon, kiu reludas la tutan ludon:",
  ],
  limits: [
    "The operator can see the racks, and could tell a player. An operator working with the last player to join could choose among deals. Times are the server's word, and it is the server that signs moves, not the players.",
    "La administranto povas vidi la bretojn, kaj povus malkaŝi ilin al ludanto. Kunlaborante kun la laste aliĝanta ludanto, la administranto povus elekti inter disdonoj. Pri la horoj atestas nur la servilo, kaj la movojn subskribas la servilo, ne la ludantoj.",
  ],
});
