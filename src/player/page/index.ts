// The build bundles this into dist/player/page.js, a classic script that gives these as the global `hitgridPlayer`.
export { drawLevelMap } from "../level-map.js";
export { mountPage } from "./game-page.js";
export { mountViewer } from "./viewer.js";
