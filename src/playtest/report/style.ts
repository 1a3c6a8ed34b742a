/** A class that names a persona or a cause sets `--tint`, which its swatch, route and markers then take. */
export const REPORT_STYLE = `
:root {
  color-scheme: dark;
  --ground: #10141c; --panel: #1a202c; --raised: #222a39; --line: #2e3748; --text: #e3e8f0; --quiet: #94a1b5;
  --cool: #5aa9e6; --good: #6fdc9a; --bad: #ff8585;
}
.simple { --tint: #f1f4f9; }
.speedrunner { --tint: #3fd0ff; }
.collector { --tint: #ffd43b; }
.hunter { --tint: #ff7ad9; }
.master { --tint: #7bf59b; }
.deaths, .enemy { --tint: #ff6b5b; }
.pit { --tint: #ffb066; }
.spike { --tint: #c9a7ff; }
.time, .stall { --tint: #b9c4d6; }
.unreached { --tint: #fff3b0; }

body { margin: 0; background: var(--ground); color: var(--text); font: 14px/1.45 system-ui, sans-serif; }
main { max-width: 1280px; margin: 0 auto; padding: 20px; }
h1 { margin: 0; color: var(--quiet); font-size: 13px; letter-spacing: 0.08em; text-transform: uppercase; }
h2 { margin: 0; font-size: 24px; overflow-wrap: anywhere; }
h3 { margin: 22px 0 6px; font-size: 15px; }
p { margin: 6px 0; }
a { color: var(--cool); }
code { padding: 1px 5px; border-radius: 4px; background: var(--raised); line-height: 1.9; }
section { margin: 14px 0 22px; padding: 20px; border-radius: 14px; background: var(--panel); }
section > header { display: flex; flex-wrap: wrap; gap: 2px 16px; align-items: baseline; margin-bottom: 14px; }
footer, .quiet { color: var(--quiet); }
footer { max-width: 860px; }
td.good, .good strong { color: var(--good); }
td.bad, .bad strong { color: var(--bad); }
main i { display: inline-block; width: 10px; height: 10px; margin-right: 7px; border-radius: 50%; background: var(--tint); }

.cards { display: flex; flex-wrap: wrap; gap: 12px; }
.card { display: grid; flex: 1 1 210px; gap: 5px; align-content: space-between; padding: 12px 16px; border-radius: 10px; }
.card { background: var(--raised); overflow-wrap: anywhere; }
.card strong { font-size: 24px; line-height: 1.2; }
.verdict.bad { flex-basis: 100%; }
.rate { position: relative; display: block; min-width: 70px; height: 8px; border-radius: 4px; background: #0b0e14; }
.rate::before, .rate::after { content: ""; position: absolute; border-radius: 4px; }
.rate::before { inset: 0 calc(100% - var(--high)) 0 var(--low); background: #5aa9e677; }
.rate::after { top: -2px; left: calc(var(--rate) - 2px); width: 4px; height: 12px; background: var(--text); }

.chips { display: flex; flex-wrap: wrap; gap: 6px; margin: 20px 0 4px; }
.chip { padding: 3px 12px 3px 10px; border: 1px solid var(--line); border-radius: 14px; cursor: pointer; user-select: none; }
.chip input { position: absolute; opacity: 0; }
.chip:has(:focus-visible) { outline: 2px solid var(--cool); }
.chip:not(:has(:checked)) { opacity: 0.4; }
.chip.unreached i { box-sizing: border-box; border: 2px solid var(--tint); background: none; }
.map { overflow-x: auto; }
.strip { position: relative; }
.strip canvas { position: absolute; width: 100%; border-radius: 6px; filter: brightness(0.56) saturate(0.8); }
.strip svg { position: relative; display: block; }
.strip text { dominant-baseline: central; text-anchor: middle; font-size: 0.95px; }
.strip .ruler { fill: var(--quiet); font-size: 0.75px; }
.route { fill: none; stroke: var(--tint); stroke-width: 1.7px; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.map:has(.chip:hover) .route:not(.picked) { opacity: 0.18; }
.heat { fill: url(#heat); }
.dot, .pin circle { fill: var(--tint); stroke: var(--ground); stroke-width: 0.1; }
.pin { cursor: pointer; font-weight: 700; fill: var(--ground); }
g.unreached circle { fill: transparent; stroke: var(--tint); stroke-width: 0.16; stroke-dasharray: 0.4 0.15; }

.columns { display: flex; flex-wrap: wrap; gap: 0 36px; }
.columns > * { flex: 2 1 340px; min-width: 0; }
.columns > :first-child { flex: 3 1 680px; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 7px; text-align: left; white-space: nowrap; }
thead th { color: var(--quiet); font-size: 12px; font-weight: 500; }
tbody { border-top: 1px solid var(--line); }
tbody th { vertical-align: top; }
.number { text-align: right; }
.cause { margin-left: 10px; white-space: nowrap; }
.badge { display: inline-block; width: 20px; margin-right: 4px; border-radius: 10px; background: var(--tint); }
.badge { color: var(--ground); font-weight: 700; text-align: center; }
.watch, .close { padding: 0 8px; border: 1px solid var(--line); border-radius: 6px; background: none; color: var(--cool); }
.watch, .close { font: inherit; font-size: 13px; cursor: pointer; }
.watch::before { content: "▶"; margin-right: 5px; font-size: 9px; vertical-align: 1px; }
.watch:hover, .close:hover { border-color: var(--cool); }

dialog { width: min(960px, 94vw, 130vh); padding: 0; border: 1px solid var(--line); border-radius: 12px; background: var(--panel); }
dialog::backdrop { background: #000b; }
.close { position: absolute; top: 10px; right: 10px; z-index: 1; background: var(--panel); }
`;
