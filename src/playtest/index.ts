export {
  type ActionRun,
  checkReplay,
  type Episode,
  type LevelSource,
  type Outcome,
  type Place,
  type Replay,
  type ReplayCheck,
  recordReplay,
  replayButtons,
} from "./replay.js";
export { formatReplay, MAX_REPLAY_FRAMES, parseReplay, REPLAY_VERSION, ReplayError } from "./replay-file.js";
