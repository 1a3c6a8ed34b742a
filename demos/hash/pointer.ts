import type { Camera, Point } from "hitgrid";

const LEAST_ZOOM = 1e-5;
const GREATEST_ZOOM = 64;
/** A press that moves less than this is a click. */
const CLICK_PIXELS = 4;

/** Pans on a drag and zooms on the wheel. Returns where the pointer is and where it last clicked, kept current. */
export function watchPointer(canvas: HTMLCanvasElement, camera: Camera): { pointer: Point; origin: Point } {
  const center = { x: canvas.width / 2, y: canvas.height / 2 };
  const state = { pointer: { x: center.x + 120, y: center.y - 60 }, origin: center };
  let pressedAt: Point | undefined;

  function locate({ offsetX, offsetY }: MouseEvent): Point {
    const scale = canvas.width / canvas.clientWidth;
    state.pointer = { x: offsetX * scale, y: offsetY * scale };
    return state.pointer;
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressedAt = locate(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = state.pointer;
    const to = locate(event);
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const { x, y } = camera.toWorld(center.x + from.x - to.x, center.y + from.y - to.y);
    camera.lookAt(x, y);
  });
  canvas.addEventListener("pointerup", (event) => {
    const at = locate(event);
    if (pressedAt && Math.hypot(at.x - pressedAt.x, at.y - pressedAt.y) < CLICK_PIXELS) state.origin = at;
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { x, y } = locate(event);
    const zoom = camera.zoom * 2 ** (-event.deltaY / 400);
    camera.zoomAt(Math.min(Math.max(zoom, LEAST_ZOOM), GREATEST_ZOOM), x, y);
  });
  return state;
}
