import { parseLevel } from "../../platformer/index.js";
import type { Replay } from "../../playtest/replay.js";
import type { PersonaName } from "../../rl/index.js";
import type { LevelFile } from "../level-file.js";
import { Run } from "../run.js";
import { create, mount } from "./dom.js";
import { Stage } from "./stage.js";

export interface Viewer {
  /** Plays a replay from its start. The caption is shown as text, and the persona is the one whose reward is plotted. */
  watch(file: LevelFile, replay: Replay, caption?: string, persona?: PersonaName): void;
}

/** Adds a replay viewer to an element. It takes no keys. */
export function mountViewer(host: HTMLElement): Viewer {
  const stage = new Stage();
  const heading = create("div", { className: "caption" });
  stage.element.prepend(heading);
  mount(host, stage.element);
  return {
    watch({ text, legend }, replay, caption = "", persona = "simple") {
      stage.persona = persona;
      stage.show(Run.of(replay, parseLevel(text, { legend })));
      heading.textContent = caption;
    },
  };
}
