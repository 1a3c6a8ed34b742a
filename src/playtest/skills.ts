import { badValue } from "../geometry/limits.js";

/** How well a persona's hands follow its plan. */
export interface Skill {
  /** Sixtieths of a second that it takes to notice a slip. A late press is late by up to half of this. */
  lag: number;
  /** The chance that a change of buttons comes late. */
  lateness: number;
  /** The chance that a change of buttons gets one of them wrong. */
  misPresses: number;
}

export type SkillName = "perfect" | "expert" | "average" | "novice";

export const SKILLS: Readonly<Record<SkillName, Readonly<Skill>>> = {
  perfect: { lag: 0, lateness: 0, misPresses: 0 },
  expert: { lag: 8, lateness: 0.04, misPresses: 0.005 },
  average: { lag: 14, lateness: 0.08, misPresses: 0.015 },
  novice: { lag: 20, lateness: 0.14, misPresses: 0.04 },
};

/** Throws for an unknown name, or a value out of range. */
export function skillOf(skill: SkillName | Skill): Skill {
  if (typeof skill === "string") {
    if (Object.hasOwn(SKILLS, skill)) return SKILLS[skill];
    throw new RangeError(`Unknown skill ${JSON.stringify(skill)}: use one of ${Object.keys(SKILLS).join(", ")}`);
  }
  const { lag, lateness, misPresses } = skill;
  if (!(Number.isInteger(lag) && lag >= 0 && lag <= 600))
    throw badValue("lag", "the skill", lag, "a whole number from 0 to 600");
  for (const [name, chance] of Object.entries({ lateness, misPresses })) {
    if (!(chance >= 0 && chance <= 1)) throw badValue(name, "the skill", chance, "a number from 0 to 1");
  }
  return { lag, lateness, misPresses };
}

export const DEFAULT_SKILLS: readonly SkillName[] = ["expert", "average", "novice"];
/** Runs of a playtest for each persona at each skill. */
export const DEFAULT_RUNS = 10;
export const MAX_RUNS = 1000;
