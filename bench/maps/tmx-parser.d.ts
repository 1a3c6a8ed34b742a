declare module "tmx-parser" {
  export interface ParsedMap {
    layers: { tiles: ({ gid: number } | undefined)[] }[];
  }
  export function parse(text: string, path: string, done: (error: Error | null, map: ParsedMap) => void): void;
}
