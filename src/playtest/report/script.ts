/** The report's own script. It runs after the player's bundle, with `levels` as `pageData` makes it. */
export const REPORT_SCRIPT = `
const dialog = document.querySelector("dialog");
const viewer = hitgridPlayer.mountViewer(document.getElementById("viewer"));

function paintStrips(section, { file, columns }) {
  const map = document.createElement("canvas");
  hitgridPlayer.drawLevelMap(map, file, Infinity);
  const tile = map.width / columns;
  for (const canvas of section.querySelectorAll("canvas")) {
    canvas.width = Math.round(canvas.dataset.columns * tile);
    canvas.height = map.height;
    canvas.getContext("2d").drawImage(map, -Math.round(canvas.dataset.first * tile), 0);
  }
}

for (const section of document.querySelectorAll("[data-level]")) {
  const level = levels[section.dataset.level];
  paintStrips(section, level);
  section.addEventListener("change", ({ target }) => {
    for (const shape of section.querySelectorAll("svg ." + target.dataset.layer)) {
      shape.style.display = target.checked ? "" : "none";
    }
  });
  section.addEventListener("pointerover", ({ target }) => {
    const layer = target.closest(".chip")?.control.dataset.layer;
    for (const route of section.querySelectorAll(".route")) route.classList.toggle("picked", route.classList.contains(layer));
  });
  section.addEventListener("click", ({ target }) => {
    const clip = level.clips[target.closest("[data-replay]")?.dataset.replay];
    if (!clip) return;
    dialog.showModal();
    viewer.watch(level.file, clip.replay, clip.caption, clip.persona);
  });
}

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
});
`;
