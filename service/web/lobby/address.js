/** Where a list of games is asked for. */
import { account } from "../core/session.js";

/** A player's own lobby also has their unlisted games, and says which games they may join. */
export const lobbyPath = () => (account ? "/me/lobby" : "/games");
