import { HEIGHT, type Range, TOWER, WIDTH } from "./range.js";

const COOL = "#5aa9e6";
const HOT = "#ffb347";
const BAD = "#ff6b6b";
const SPENT = "#2e3748";

export function drawRange(context: CanvasRenderingContext2D, range: Range): void {
  context.clearRect(0, 0, WIDTH, HEIGHT);
  drawTower(context, range);
  for (const drone of range.drones) {
    context.fillStyle = range.inRange.includes(drone) ? BAD : "#94a1b5";
    context.beginPath();
    context.roundRect(drone.x, drone.y, drone.width, drone.height, 7);
    context.fill();
    fillDisc(context, drone.centerX, drone.centerY, 4 + 8 * drone.heat, drone.heat > 0 ? "#fff3c4" : SPENT);
  }
  context.fillStyle = HOT;
  for (const { x, y, width, height } of range.bullets) context.fillRect(x, y, width, height);
  drawShip(context, range);
  for (let i = 0; i < range.bulletPool.size; i++) {
    context.fillStyle = i < range.bulletPool.available ? HOT : SPENT;
    context.fillRect(14 + 9 * i, HEIGHT - 22, 4, 12);
  }
}

function drawTower(context: CanvasRenderingContext2D, { target }: Range): void {
  fillDisc(context, TOWER.x, TOWER.y, TOWER.radius, `${COOL}1c`);
  if (target) {
    context.strokeStyle = BAD;
    context.lineWidth = 2;
    context.beginPath();
    context.moveTo(TOWER.x, TOWER.y);
    context.lineTo(target.centerX, target.centerY);
    context.stroke();
  }
  fillDisc(context, TOWER.x, TOWER.y, 16, SPENT);
  fillDisc(context, TOWER.x, TOWER.y, 9, COOL);
}

function drawShip(context: CanvasRenderingContext2D, { ship }: Range): void {
  context.fillStyle = COOL;
  context.beginPath();
  context.moveTo(ship.centerX, ship.y);
  context.lineTo(ship.x + ship.width, ship.y + ship.height);
  context.lineTo(ship.centerX, ship.y + 0.75 * ship.height);
  context.lineTo(ship.x, ship.y + ship.height);
  context.fill();
}

function fillDisc(context: CanvasRenderingContext2D, x: number, y: number, radius: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}
