// A game that has not started: new players appear, and then the game does.

import { readPage } from "./server.js";
import { takeRegions, watch } from "./updates.js";

let { game, mark } = document.getElementById("waiting").dataset;

watch(game, async (pulse) => {
  const page = pulse.ok && pulse.body.mark !== mark && await readPage(game);
  if (!page) return;
  if (page.getElementById("game-data")) return location.assign(`/games/${game}`);
  takeRegions(page);
  mark = pulse.body.mark;
}, () => 5);
