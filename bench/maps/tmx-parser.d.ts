declare module "tmx-parser" {
  export interface ParsedMap {
    layers: {
      tiles: ({ gid: number } | undefined)[];
      objects: { x: number; y: number; properties: Record<string, unknown> }[];
    }[];
  }
  export function parse(text: string, path: string, done: (error: Error | null, map: ParsedMap) => void): void;
}
