/** The side of a tile, in pixels. */
export const TILE_SIZE = 32;

/** Everything that a character can stand for. A tile's place in this list is its code, which level hashes depend on. */
export const TILES = [
  "air",
  "ground",
  "one-way",
  "spike",
  "goal",
  "finish",
  "start",
  "coin",
  "walker",
  "shelled",
  "coin-block",
  "growth-block",
  "star-block",
  "brick",
  "platform",
  "track",
] as const;

export type Tile = (typeof TILES)[number];

/** What each character stands for. A space is air unless the legend says otherwise. */
export type Legend = Readonly<Record<string, Tile>>;

export type LegendName = "hitgrid" | "vglc" | "mario-ai";

function legendOf(characters: Partial<Record<Tile, string>>): Legend {
  const entries = Object.entries(characters).flatMap(([tile, all]) => [...all].map((character) => [character, tile]));
  return Object.freeze(Object.fromEntries(entries));
}

export const LEGENDS: Readonly<Record<LegendName, Legend>> = {
  hitgrid: legendOf({
    air: ".",
    ground: "#",
    "one-way": "=",
    spike: "^",
    goal: "G",
    start: "P",
    coin: "C",
    walker: "E",
    shelled: "k",
    "coin-block": "?",
    "growth-block": "<",
    "star-block": ">",
    brick: "R",
    platform: "~",
    track: ":",
  }),
  vglc: legendOf({
    air: "-",
    ground: "X<>[]Bb",
    coin: "o",
    walker: "E",
    "coin-block": "Q",
    "growth-block": "?",
    brick: "S",
  }),
  "mario-ai": legendOf({
    air: "-|12",
    ground: "X#D*BbtT<>[]",
    "one-way": "%",
    finish: "F",
    start: "M",
    coin: "o",
    walker: "EgGyY",
    shelled: "kKrR",
    "coin-block": "Q!CL",
    "growth-block": "?@U",
    brick: "S",
  }),
};

/** Does the tile give something, once, when it is hit from below? */
export function isBlock(tile: string): boolean {
  return tile === "coin-block" || tile === "growth-block" || tile === "star-block";
}

/** Does the tile block movement from every side? */
export function isWall(tile: Tile): boolean {
  return tile === "ground" || tile === "brick" || isBlock(tile);
}

/** Can the tile be stood on? */
export function isFloor(tile: Tile): boolean {
  return tile === "one-way" || isWall(tile);
}
