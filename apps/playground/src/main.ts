import { load } from "camber";
import { keepInAddress } from "./address.ts";
import { watchFiles } from "./files/dropped.ts";
import { Game } from "./game/game.ts";
import { createHandle } from "./handle.ts";
import { wireControls } from "./hud/controls.ts";
import { byId } from "./hud/page.ts";
import { toast } from "./hud/toast.ts";
import { Loop } from "./loop.ts";
import { messageOf } from "./dom.ts";
import { createTuningPanel } from "./tuning/panel.ts";

const onError = (message: string) => toast(message, "error");

async function start() {
  // Signs in the scenery are lettered once, so the font must be there first.
  const [camber] = await Promise.all([load({ up: "y" }), document.fonts.load("1em Inter")]);
  const query = new URLSearchParams(location.search);
  const tuning = createTuningPanel({
    camber,
    container: byId("tuning"),
    onChange: (car, isDropped) => game.retune(car, isDropped),
    onError,
  });
  const game = new Game(camber, tuning, query);
  const loop = new Loop(game);

  const showChoices = wireControls(game);
  showChoices();
  game.addEventListener("change", () => {
    showChoices();
    keepInAddress(game);
  });

  const files = watchFiles({
    camber,
    target: document.body,
    onError,
    onFile(file) {
      byId("toast").hidden = true;
      game.open(file);
      if (file.note) toast(file.note);
    },
  });
  byId("open-file").onclick = () => files.open();

  window.playground = createHandle(game, loop);
  const onFrame = (now: number) => {
    requestAnimationFrame(onFrame);
    loop.frame(now);
  };
  if (!query.has("manual")) {
    // The first frame is the slowest, so the splash waits for it.
    loop.advance(0);
    loop.draw();
    requestAnimationFrame(onFrame);
  }
  document.body.dataset.ready = "";
}

start().catch((error: unknown) => {
  byId("splash-text").textContent = `The playground could not start: ${messageOf(error)}`;
  throw error;
});
