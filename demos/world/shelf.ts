import { loadLdtk, loadTiled, type TileMap } from "hitgrid/maps";

/** The files that the user has handed over, by path. Later ones join earlier ones, so a missing tileset can follow. */
export class Shelf {
  private readonly files = new Map<string, File>();

  /** Returns the paths of the maps among them. */
  async add(files: [path: string, file: File][]): Promise<string[]> {
    for (const [path, file] of files) this.files.set(path, file);
    const maps = await Promise.all(files.map(async ([path, file]) => ((await editorOf(file)) ? [path] : [])));
    return maps.flat().sort();
  }

  /** The levels of one map file, by name. */
  async load(path: string): Promise<Map<string, TileMap>> {
    const file = this.files.get(path) as File;
    const read = (wanted: string) => this.find(`${path}/../${wanted}`).text();
    const text = await file.text();
    if ((await editorOf(file)) === "LDtk") return loadLdtk(text, { read });
    const project = [...this.files.keys()].find((name) => name.endsWith(".tiled-project"));
    return new Map([[file.name, await loadTiled(text, { read, project })]]);
  }

  /** Loose files have lost their folders, so the best match is the one whose path ends most like the wanted one. */
  private find(path: string): File {
    const wanted: string[] = [];
    for (const part of path.toLowerCase().split("/")) {
      if (part === "..") wanted.shift();
      else wanted.unshift(part);
    }
    let best: File | undefined;
    let bestScore = 0;
    for (const [name, file] of this.files) {
      const parts = name.toLowerCase().split("/").reverse();
      const mismatch = parts.findIndex((part, i) => part !== wanted[i]);
      const score = mismatch < 0 ? parts.length + 0.5 : mismatch;
      if (score > 0 && score >= bestScore) [best, bestScore] = [file, score];
    }
    if (!best) throw new Error("drop it here too");
    return best;
  }
}

async function editorOf(file: File): Promise<"Tiled" | "LDtk" | undefined> {
  if (/\.(tmx|tmj)$/i.test(file.name)) return "Tiled";
  if (/\.ldtk$/i.test(file.name)) return "LDtk";
  if (!/\.(json|xml)$/i.test(file.name)) return undefined;
  const text = await file.text();
  if (text.includes('"jsonVersion"')) return "LDtk";
  return /"(tilelayer|renderorder)"|<map\s/.test(text) ? "Tiled" : undefined;
}

/** The files of a drop, those inside folders included. It must be called during the drop event. */
export async function droppedFiles(transfer: DataTransfer): Promise<[string, File][]> {
  const items = [...transfer.items].map(async (item): Promise<[string, File][]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [[file.name, file]] : [];
  });
  return (await Promise.all(items)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}
