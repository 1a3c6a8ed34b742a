import { type LevelFile, shippedFiles } from "../level-file.js";
import { create } from "./dom.js";
import type { Edit } from "./editor.js";

/** The levels to choose from. An edit goes to a copy, so neither it nor the original is lost to the other. */
export class Shelf {
  readonly element = create("select");
  readonly files = shippedFiles();
  private readonly drafts = new Set<LevelFile>();

  constructor() {
    this.choose(this.files[0]);
  }

  get current(): LevelFile {
    return this.files[this.element.selectedIndex];
  }

  get next(): LevelFile | undefined {
    return this.files[this.element.selectedIndex + 1];
  }

  /** Makes a file the current one, and adds it if it is new. It takes the place of `older`, if that is here. */
  choose(file: LevelFile, older?: LevelFile): void {
    const { files } = this;
    const found = files.findIndex((one) => one === older || (one.name === file.name && one.text === file.text));
    const index = found < 0 ? files.length : found;
    files[index] = file;
    this.element.replaceChildren(...files.map(({ name }) => new Option(name)));
    this.element.selectedIndex = index;
  }

  edit(change: Edit): void {
    const { current, drafts } = this;
    if (drafts.has(current) || !("text" in change)) Object.assign(current, change);
    else {
      const draft = { ...current, ...change, name: `${current.name} (edit ${drafts.size + 1})` };
      drafts.add(draft);
      this.choose(draft);
    }
  }
}
