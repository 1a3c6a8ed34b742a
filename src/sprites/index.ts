export { Sprite } from "./sprite.js";
