// The player's controls and movement.
import type { MoveResult } from "../world/index.js";
import { BIG_HEIGHT, type Body, SMALL_HEIGHT } from "./body.js";
import type { Solid } from "./layout.js";
import type { Scene } from "./scene.js";
import { STEPS_PER_SECOND, stepsIn } from "./settings.js";
import { Button } from "./status.js";

const { left: LEFT, right: RIGHT, jump: JUMP, run: RUN, down: DOWN } = Button;

/** Turns the buttons into the player's posture and velocity. */
export function applyInput(scene: Scene, buttons: number): void {
  setPosture(scene, buttons);
  steer(scene, buttons);
  jump(scene, buttons);
  scene.status.buttons = buttons;
}

const headroom: { into: MoveResult<Body | Solid> } = { into: { contacts: [], grounded: false, crushed: false } };

/** A big player crouches while down is held, and stands only where there is room. */
function setPosture({ player, status, world, fixtures }: Scene, buttons: number): void {
  const height = status.big && !(buttons & DOWN) ? BIG_HEIGHT : SMALL_HEIGHT;
  if (height === player.height) return;
  const { y } = player;
  const top = y + (player.height - height);
  if (top < y) {
    fixtures.fileAround(player, BIG_HEIGHT);
    const { contacts } = world.move(player, 0, top - y, headroom);
    player.y = y;
    for (let i = 0; i < contacts.length; i++) if (contacts[i].normalY > 0) return;
  }
  player.y = top;
  player.height = height;
}

function steer({ player, status, settings }: Scene, buttons: number): void {
  const way = +((buttons & RIGHT) !== 0) - +((buttons & LEFT) !== 0);
  const crawling = status.big && player.height === SMALL_HEIGHT && player.grounded;
  const topSpeed = crawling ? settings.crawlSpeed : buttons & RUN ? settings.runSpeed : settings.walkSpeed;
  const target = way * topSpeed;
  const { vx } = player;

  let rate: number;
  if (way === 0 || way * vx > topSpeed) rate = player.grounded ? settings.friction : settings.airFriction;
  else if (!player.grounded) rate = settings.airAcceleration;
  else rate = way * vx < 0 ? settings.skidDeceleration : settings.acceleration;

  const change = rate / STEPS_PER_SECOND;
  player.vx = target > vx + change ? vx + change : target < vx - change ? vx - change : target;
  if (way !== 0) player.facing = way;
}

function jump(scene: Scene, buttons: number): void {
  const { player, status, settings } = scene;
  const pressed = (buttons & ~status.buttons & JUMP) !== 0;
  if ((pressed || status.jumpBuffer > 0) && (player.grounded || status.coyote > 0)) {
    player.vy = -settings.jumpSpeed - settings.runJumpBonus * Math.min(Math.abs(player.vx) / settings.runSpeed, 1);
    player.grounded = false;
    status.jumping = true;
    status.coyote = status.jumpBuffer = 0;
    scene.onEffect?.("jump", player);
  } else if (pressed) status.jumpBuffer = stepsIn(settings.jumpBufferTime);
  else if (status.jumpBuffer > 0) status.jumpBuffer--;
  if (!(buttons & JUMP)) status.jumping = false;
}

/** `into` is what the player met in the step under way. No game steps inside another's step, so all share it. */
export const playerMove: { into: MoveResult<Body | Solid>; dropThrough: boolean } = {
  into: { contacts: [], grounded: false, crushed: false },
  dropThrough: false,
};

export function movePlayer(scene: Scene): void {
  const { player, status, settings } = scene;
  const wasGrounded = player.grounded;
  if (!wasGrounded) {
    const rising = status.jumping ? settings.jumpGravity : settings.releaseGravity;
    const gravity = player.vy < 0 ? rising : settings.gravity;
    player.vy = Math.min(player.vy + gravity / STEPS_PER_SECOND, settings.maxFallSpeed);
  }
  scene.feetBefore = player.y + player.height;
  scene.fixtures.fileAhead(player);
  playerMove.dropThrough = (status.buttons & DOWN) !== 0;
  const { contacts, grounded } = scene.world.move(
    player,
    player.vx / STEPS_PER_SECOND,
    player.vy / STEPS_PER_SECOND,
    playerMove,
  );

  for (let i = 0; i < contacts.length; i++) {
    const { normalX, normalY } = contacts[i];
    if (normalX * player.vx < 0) player.vx = 0;
    if (normalY > 0 && player.vy < 0) player.vy = 0;
  }
  player.grounded = grounded && player.vy >= 0;
  if (player.grounded) {
    player.vy = 0;
    status.coyote = 0;
  } else if (wasGrounded) status.coyote = stepsIn(settings.coyoteTime);
  else if (status.coyote > 0) status.coyote--;
}
