import { type Cell, LEGENDS, type Legend, type LegendName, LevelError } from "../../platformer/index.js";
import type { LevelFile } from "../level-file.js";
import { button, checkbox, create, group, labelled } from "./dom.js";

export type Edit = { text: string } | { legend: LegendName | Legend };

export interface EditorListener {
  edited(change: Edit): void;
  /** The caret has moved to a tile, or left the editor. */
  pointed(cell: Cell | undefined): void;
}

const CUSTOM = "custom";
/** How long typing must stop before the level is read again, in milliseconds. */
const TYPING_PAUSE = 120;

/** A level's text, its legend, and what is wrong with them. */
export class Editor {
  readonly element: HTMLElement;
  private readonly text = create("textarea", {
    ariaLabel: "Level text",
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
  });
  private readonly lineNumbers = create("pre", { ariaHidden: "true" });
  private readonly legends = create("select");
  private readonly place = create("span", { className: "place" });
  private readonly fault = create("div", { className: "fault", role: "alert" });
  private readonly key = group("key");
  private readonly listener: EditorListener;
  private customLegend: Legend = {};
  private timer: number | undefined;

  constructor(listener: EditorListener) {
    const { text, legends, lineNumbers } = this;
    const overtype = checkbox("Type over");
    this.listener = listener;
    this.element = group(
      "editor",
      group("sheet", lineNumbers, text, this.place),
      this.fault,
      group("row", labelled("Legend", legends), overtype.element),
      this.key,
    );
    legends.onchange = () => {
      this.commitTyping();
      this.commit({ legend: this.legend });
    };
    text.oninput = () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.commitTyping(), TYPING_PAUSE);
    };
    text.onkeydown = (event) => {
      if (event.key === "Escape") text.blur();
      else if (overtype.box.checked) this.selectForOvertyping(event);
    };
    text.onscroll = () => lineNumbers.scrollTo(0, text.scrollTop);
    text.onfocus = text.onkeyup = text.onclick = () => this.point();
    text.onblur = () => {
      this.commitTyping();
      this.point();
    };
  }

  /** Replaces the contents, and tells the listener nothing. */
  load({ text, legend = "hitgrid" }: LevelFile): void {
    const isCustom = typeof legend !== "string";
    const names = [...Object.keys(LEGENDS), ...(isCustom ? [CUSTOM] : [])];
    if (isCustom) this.customLegend = legend;
    this.legends.replaceChildren(...names.map((name) => new Option(name)));
    this.legends.value = isCustom ? CUSTOM : legend;
    this.text.value = text.replace(/^\uFEFF/, "");
    this.refresh();
  }

  /** Shows why the level cannot be played, or with no argument that it can. */
  showFault(error?: Error): void {
    this.fault.replaceChildren(...(error ? [create("span", {}, error.message)] : []));
    this.text.ariaInvalid = String(error !== undefined);
    if (!(error instanceof LevelError) || !error.line || !error.column) return;
    const cell = { row: error.line - 1, column: error.column - 1 };
    this.fault.append(button("Show", () => this.select(cell)));
  }

  get legend(): LegendName | Legend {
    return this.legends.value === CUSTOM ? this.customLegend : (this.legends.value as LegendName);
  }

  private commitTyping(): void {
    if (this.timer !== undefined) this.commit({ text: this.text.value });
  }

  private commit(change: Edit): void {
    this.refresh();
    this.listener.edited(change);
    this.point();
  }

  private refresh(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.lineNumbers.textContent = this.text.value
      .split("\n")
      .map((_, row) => row + 1)
      .join("\n");
    const { legend } = this;
    const spellings = new Map<string, string>();
    for (const [character, tile] of Object.entries(typeof legend === "string" ? (LEGENDS[legend] ?? {}) : legend)) {
      spellings.set(tile, (spellings.get(tile) ?? "") + character);
    }
    const entries = [...spellings].map(([tile, all]) => create("span", {}, create("kbd", {}, all), ` ${tile}`));
    this.key.replaceChildren(...entries);
  }

  private point(): void {
    const lines = this.text.value.slice(0, this.text.selectionStart).split("\n");
    const cell = { row: lines.length - 1, column: [...lines[lines.length - 1]].length };
    const hasCaret = document.activeElement === this.text;
    this.place.textContent = hasCaret ? `line ${cell.row + 1}, column ${cell.column + 1}` : "";
    this.listener.pointed(hasCaret ? cell : undefined);
  }

  /** Selects a tile's character. Columns count whole characters, and a selection counts UTF-16 units. */
  private select({ row, column }: Cell): void {
    const lines = this.text.value.split("\n");
    const characters = [...(lines[row] ?? "")];
    const start = [...lines.slice(0, row), characters.slice(0, column).join("")].join("\n").length;
    // A text area scrolls to its caret when it gets the focus, but not to a selection.
    this.text.setSelectionRange(start, start);
    this.text.focus();
    this.text.setSelectionRange(start, start + (characters[column]?.length ?? 0));
  }

  /** Has a typed character replace the next one, so that the rest of its row stays in place. Undo still works. */
  private selectForOvertyping({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    const { value, selectionStart, selectionEnd } = this.text;
    const [next = "\n"] = value.slice(selectionStart, selectionStart + 2);
    if (key.length === 1 && !ctrlKey && !metaKey && selectionStart === selectionEnd && next !== "\n") {
      this.text.setSelectionRange(selectionStart, selectionStart + next.length);
    }
  }
}
