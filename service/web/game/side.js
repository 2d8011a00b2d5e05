/** The tabs beside the board, or under it on a phone. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { disputesPanel } from "../disputes/panel.js";
import { tabs } from "../frame/tabs.js";
import { proofPanel } from "../proof/panel.js";
import { primer } from "../rules/primer.js";
import { hasCompany, talkTab } from "../talk/tab.js";
import { analysisPanel } from "./analysis.js";
import { movesPanel } from "./moves.js";
import { unseenTiles } from "./unseen.js";

const t = phrases("game/side");

const OFFERED = {
  open: ["rules", "proof"],
  playing: ["moves", "talk", "tiles", "proof"],
  ended: ["moves", "talk", "analysis", "proof", "disputes"],
  cancelled: ["proof"],
};

/** @type {(game: import("./live.js").LiveGame, replay: import("./replay.js").Replay, inspection: import("../proof/inspection.js").Inspection, gifts: import("./gifts.js").Gifts, requests: import("../words/requests.js").Requests) => { element: HTMLElement, paint(): void }} */
export function side(game, replay, inspection, gifts, requests) {
  const moves = movesPanel(game, replay, gifts, requests);
  const analysis = analysisPanel(game, replay);
  const tiles = h("div.stack");
  const talk = talkTab(game, () => panels.open("talk"));
  const panels = tabs(t("about"), [
    { name: "rules", label: t("rules"), panel: primer(game.rules) },
    { name: "moves", label: t("moves"), ...moves },
    { name: "talk", label: talk.label, panel: talk.panel },
    { name: "tiles", label: t("tiles"), panel: tiles, onopen: paintTiles },
    { name: "analysis", label: t("analysis"), ...analysis },
    { name: "proof", label: t("proof"), ...proofPanel(game, inspection) },
    { name: "disputes", label: t("disputes"), ...disputesPanel(game) },
  ]);
  panels.element.append(talk.beacon);
  let status = "";

  function paint() {
    const { view } = game;
    if (view.status !== status) {
      panels.offer(OFFERED[view.status].filter((name) => name !== "talk" || hasCompany(game)));
      if (status === "open") panels.open("moves");
      status = view.status;
    }
    moves.paint();
    analysis.paint();
    paintTiles();
  }

  function paintTiles() {
    const { view, entries } = game;
    if (!tiles.hidden && entries.length >= view.seq) redraw(tiles, view.seq, () => unseenTiles(game));
  }
  return { element: panels.element, paint };
}
