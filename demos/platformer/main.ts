import { mountPage } from "../../src/player/page/index.js";
import { element } from "../shared/page.js";

mountPage(element("game"));
