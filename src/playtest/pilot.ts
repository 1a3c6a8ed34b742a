import { createRandom } from "../geometry/random.js";
import { Button, Game } from "../platformer/index.js";
import { PERSONAS, type PersonaName, type Weights } from "../rl/personas.js";
import { buttonsTo, Search } from "./search.js";
import { type Skill, type SkillName, skillOf } from "./skills.js";
import { Taste } from "./taste.js";

export interface PilotOptions {
  /** A persona, or weights with a positive one for progress. `simple`, unless given. */
  persona?: PersonaName | Weights;
  /** `perfect`, unless given. */
  skill?: SkillName | Skill;
  /** Seeds the slips. */
  seed?: number;
  /** The game steps that one search may play before the pilot gives up. */
  patience?: number;
}

/** Game steps for which a search looks on after its last prize: for a persona with preferences, and for one without. */
const CURIOSITY = 4000;
const HASTE = 1200;
/** A search that has found neither a prize nor a way on for this many steps starts again, and heeds no lure. */
const TEMPTATION = 12_000;
/** The end of a plan is not played, but planned again with what lies beyond it in view. */
const UNPLAYED_FRAMES = 24;
/** No fall, and no last stand against an enemy, lasts longer than this. */
const FATE_FRAMES = 180;
const MIS_PRESSES = [Button.left, Button.right, Button.jump, Button.run];

/**
 * Plays as a persona, a stretch at a time: it searches for the most rewarding way to get some tiles further, follows
 * that as well as its skill allows, and searches again. How its thinking is sliced does not change what it does.
 */
export class Pilot {
  /** The pilot's own game, in which it searches, and plays ahead of its caller. */
  private readonly game: Game;
  private readonly taste: Taste;
  private readonly skill: Skill;
  private readonly random: () => number;
  private readonly effort: number;
  private readonly patience: number;
  private search: Search | undefined;
  private readonly played: number[] = [];
  private handedOver = 0;

  /** Starts from the game's present state, and never touches that game. */
  constructor(game: Game, options: PilotOptions = {}) {
    const { persona = "simple", skill = "perfect", seed = 0, patience = 400_000 } = options;
    const weights = typeof persona === "string" && Object.hasOwn(PERSONAS, persona) ? PERSONAS[persona] : persona;
    this.game = new Game({ level: game.level, settings: game.settings });
    this.game.restore(game.snapshot());
    this.taste = new Taste(this.game, weights as Weights);
    this.skill = skillOf(skill);
    this.random = createRandom(seed);
    this.effort = this.taste.isIndifferent ? HASTE : CURIOSITY;
    this.patience = patience;
    this.startSearch();
  }

  /** Will `nextButtons` never give anything more, because the game is over or the pilot has given up? */
  get finished(): boolean {
    return this.search === undefined && this.handedOver === this.played.length;
  }

  /** Works for about so many game steps, or until there is no more to do. */
  think(steps: number): void {
    for (let left = steps; left > 0 && this.search; ) {
      const { search } = this;
      const before = search.steps;
      const idle = before - search.rewardedAt;
      if (search.isDry || before >= this.patience || (search.best && idle >= this.effort)) this.act(search);
      else if (this.taste.isTempted && idle >= TEMPTATION) this.resistTemptation(search);
      else search.expand();
      left -= search.steps - before;
    }
  }

  /** The buttons for the caller's next step, or `undefined` if the pilot has not yet thought so far. */
  nextButtons(): number | undefined {
    return this.handedOver < this.played.length ? this.played[this.handedOver++] : undefined;
  }

  private startSearch(): void {
    this.taste.lookAhead();
    this.search = this.game.status.ending === null ? new Search(this.game, this.taste) : undefined;
  }

  private resistTemptation(search: Search): void {
    search.goTo(search.root);
    this.taste.isTempted = false;
    this.search = new Search(this.game, this.taste);
  }

  private act(search: Search): void {
    const { game } = this;
    const { best, furthest, root } = search;
    const plan = buttonsTo(best ?? furthest);
    search.goTo(best ?? furthest);
    const length =
      best && game.status.ending === null ? Math.max(plan.length - UNPLAYED_FRAMES, plan.length / 2) : plan.length;
    search.goTo(root);
    const slipped = this.follow(plan, length);
    if (best || slipped || this.meetFate(search)) this.startSearch();
    else this.search = undefined;
  }

  /** Plays the start of a plan. After a slip, the rest is played blindly until it is noticed. Says if there was one. */
  private follow(plan: number[], length: number): boolean {
    const { status } = this.game;
    const { lag, lateness, misPresses } = this.skill;
    for (let at = 0; at < length; at++) {
      const held = status.buttons;
      const luck = plan[at] === held ? 1 : this.random();
      if (luck >= lateness + misPresses) {
        this.press(plan[at]);
        continue;
      }
      const slipFrames = 1 + Math.floor((this.random() * lag) / 2);
      const wrong = luck < lateness ? held : plan[at] ^ MIS_PRESSES[Math.floor(this.random() * MIS_PRESSES.length)];
      for (let frame = 0; frame < slipFrames; frame++) this.press(wrong);
      const resumeAt = luck < lateness ? at : at + slipFrames;
      for (const buttons of plan.slice(resumeAt, resumeAt + lag - slipFrames)) this.press(buttons);
      return true;
    }
    return false;
  }

  /** With no way on, lets a fall or an enemy take its course. Says whether that cost a life. */
  private meetFate(search: Search): boolean {
    const { status, player } = this.game;
    const { lives } = status;
    for (let frame = 0; frame < FATE_FRAMES && status.lives === lives && (search.isDry || !player.grounded); frame++) {
      this.press(status.buttons & ~Button.jump);
    }
    return status.lives < lives;
  }

  private press(buttons: number): void {
    if (this.game.status.ending !== null) return;
    this.game.step(buttons);
    this.played.push(buttons);
  }
}
