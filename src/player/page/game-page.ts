import { type Level, parseLevel } from "../../platformer/index.js";
import { formatReplay, parseReplay } from "../../playtest/replay-file.js";
import { PERSONAS, type PersonaName } from "../../rl/index.js";
import { baseName, type LevelFile, levelFileOf } from "../level-file.js";
import { Run } from "../run.js";
import { Controls } from "./controls.js";
import { button, create, group, labelled, mount } from "./dom.js";
import { Editor } from "./editor.js";
import { download, fileOpener, readText } from "./files.js";
import { Shelf } from "./shelf.js";
import { Stage } from "./stage.js";

export interface PageOptions {
  /** The URL of server-sent events, each the JSON of a `LevelFile` to play, or `{ name, error }`. */
  updates?: string;
}

const KEY_HELP = [
  ["← →", "move"],
  ["Space", "jump"],
  ["Shift", "run"],
  ["↓", "crouch, drop"],
  ["P", "pause"],
  ["R", "restart"],
];

/** Adds the game, its editor and its tools to an element. It takes the whole window's keys and dropped files. */
export function mountPage(host: HTMLElement, { updates }: PageOptions = {}): void {
  const page = new GamePage(host);
  if (updates) page.follow(new EventSource(updates));
}

class GamePage {
  private readonly shelf = new Shelf();
  private readonly stage = new Stage(new Controls((command) => this[command]()));
  private readonly editor = new Editor({
    edited: (change) => {
      this.shelf.edit(change);
      this.start();
    },
    pointed: (cell) => {
      const { playback } = this.stage;
      if (!playback) return;
      playback.cursor = cell;
      if (cell) playback.paused = true;
    },
  });
  private readonly personas = create("select", {}, ...Object.keys(PERSONAS).map((name) => new Option(name)));
  private readonly notice = create("div", { className: "fault", role: "alert" });
  private readonly nextLevel = button("Next level", () => this.open(this.shelf.next ?? this.shelf.files[0]));
  /** The last file that could be played. It stays on the stage while the one in the editor has a fault. */
  private playing!: { file: LevelFile; level: Level };

  constructor(host: HTMLElement) {
    const { shelf, stage, personas } = this;
    const help = KEY_HELP.map(([keys, use]) => create("span", {}, create("kbd", {}, keys), ` ${use}`));
    const tools = group(
      "row",
      labelled("Persona", personas),
      button("Let it play", () => this.letPersonaPlay()),
      button("Restart", () => this.restart()),
      button("Save replay", () => this.saveReplay()),
    );
    const levels = group(
      "row levels",
      labelled("Level", shelf.element),
      fileOpener("Open file", (files) => this.openFiles(files)),
      button("Save level", () => download(`${stemOf(shelf.current)}.txt`, shelf.current.text)),
    );
    stage.banner.append(
      group(
        "row",
        button("Play again", () => this.restart()),
        this.nextLevel,
      ),
    );
    stage.element.append(tools, group("key keyboard", ...help));
    mount(host, group("page", stage.element, group("side", levels, this.notice, this.editor.element)));

    shelf.element.onchange = () => {
      this.tell("");
      this.open(shelf.current);
    };
    personas.onchange = () => {
      stage.persona = personas.value as PersonaName;
    };
    this.keepKeysForGame(stage.element, levels);
    this.open(shelf.current);
  }

  /** Plays a file that a server watches, afresh each time that it is saved. */
  follow(updates: EventSource): void {
    let last: { data: string; file?: LevelFile } = { data: "" };
    updates.onerror = () => this.tell("The server has stopped, so saving the file no longer reloads it");
    updates.onmessage = ({ data }) => {
      const update: LevelFile | { name: string; error: string } = JSON.parse(data);
      if ("error" in update) return this.tell(`${update.name}: ${update.error}`);
      this.tell("");
      // A connection that is made again repeats the file, which must not end a game.
      if (data === last.data) return;
      this.open(update, last.file);
      last = { data, file: update };
    };
  }

  restart(): void {
    const { file, level } = this.playing;
    this.stage.show(new Run(level, file.settings));
  }

  /** After a game goes to the next level if it was won, or else starts again. Otherwise pauses or resumes. */
  proceed(): void {
    const run = this.stage.playback?.run;
    if (!run?.over) this.stage.togglePause();
    else if (run.game.status.ending === "goal") this.nextLevel.click();
    else this.restart();
  }

  /** Hands the focus back after a pointer has used a control, or the next jump would press that control again. */
  private keepKeysForGame(...areas: HTMLElement[]): void {
    let isPointing = false;
    addEventListener("pointerdown", () => (isPointing = true));
    addEventListener("keydown", () => (isPointing = false));
    const release = ({ type, target }: Event): void => {
      const isChoosing = type === "click" && (target as Element).closest("label:has(select), select");
      if (isPointing && !isChoosing) this.stage.canvas.focus({ preventScroll: true });
    };
    for (const area of areas) area.onclick = area.onchange = release;
  }

  private tell(message: string): void {
    this.notice.textContent = message;
  }

  private open(file: LevelFile, older?: LevelFile): boolean {
    this.shelf.choose(file, older);
    this.editor.load(file);
    return this.start();
  }

  /** Plays the current file, or shows its fault. Returns whether it could be played. */
  private start(): boolean {
    const file = this.shelf.current;
    try {
      const level = parseLevel(file.text, { legend: file.legend });
      this.stage.show(new Run(level, file.settings));
      this.playing = { file, level };
      this.editor.showFault();
      return true;
    } catch (error) {
      this.editor.showFault(error as Error);
      return false;
    }
  }

  /** The persona goes on from where the game stands, or from the start if it is over. */
  private letPersonaPlay(): void {
    if (this.stage.playback?.run.over) this.restart();
    const { playback, persona } = this.stage;
    if (!playback) return;
    playback.run.handTo(persona);
    playback.paused = false;
  }

  private saveReplay(): void {
    const run = this.stage.playback?.run;
    if (run?.length) download(`${stemOf(this.playing.file)}.replay.json`, formatReplay(run.record()));
    this.tell(run?.length ? "" : "There is no replay to save yet: play first");
  }

  /** Opens levels before replays, which may need them. One bad file does not stop the others. */
  private async openFiles(files: File[]): Promise<void> {
    const notes: string[] = [];
    const isJson = ({ name }: File): boolean => /\.json$/i.test(name);
    for (const file of [...files.filter((one) => !isJson(one)), ...files.filter(isJson)]) {
      const note = (message: string): number => notes.push(`${file.name}: ${message}`);
      try {
        const text = await readText(file);
        if (isJson(file) || text.trimStart().startsWith("{")) this.watch(file.name, text, note);
        else this.open({ name: file.name, text, legend: this.editor.legend });
      } catch (error) {
        note((error as Error).message);
      }
    }
    this.tell(notes.join("\n"));
  }

  private watch(name: string, text: string, note: (message: string) => void): void {
    const replay = parseReplay(text);
    if (!this.open(levelFileOf(replay, name, this.shelf.files))) throw new Error("The replay's level has a fault");
    const { level } = this.playing;
    this.stage.show(Run.of(replay, level));
    if (level.hash !== replay.level.hash) note("The level has changed since this was recorded");
  }
}

/** A file's name without its folder and extension. */
function stemOf({ name }: LevelFile): string {
  return baseName(name).replace(/\.\w+(?=$| \()/, "");
}
