export { Pilot, type PilotOptions } from "./pilot.js";
export { type Deaths, type Playtest, playtest, type Result, type TextPlace } from "./playtest.js";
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
export { type ReportEntry, renderReport } from "./report/report.js";
export type { PlaytestOptions } from "./runs.js";
export { SKILLS, type Skill, type SkillName } from "./skills.js";
export { MAX_BUDGET, type Solution, type Solved, type SolveOptions, solve, type Unsolved } from "./solve.js";
export type { WinRate } from "./statistics.js";
