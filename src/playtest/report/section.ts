// One level's part of the report.
import type { Playtest, Result } from "../playtest.js";
import { groupBy, type WinRate } from "../statistics.js";
import { CAUSE_WORDS, describeSolution, figure, intervalInWords, percent, placeInWords, plural } from "../words.js";
import { type Html, html } from "./html.js";
import { levelMap } from "./map.js";

/** More unreached coins than this are counted and drawn, but not listed. */
const LISTED_COINS = 24;

export function levelSection(name: string, test: Playtest, index: number): Html {
  const { columns, rows, coins, enemies } = test.level;
  const size = `${columns} × ${rows} tiles · ${plural(coins, "coin")} · ${plural(enemies, "enemy", "enemies")}`;
  return html`<section id="level-${index}" data-level="${index}">
<header><h2>${name}</h2><span class="quiet">${size}</span></header>
<div class="cards">${verdict(test)}${test.skills.map(skillCard)}</div>
${levelMap(test)}
<div class="columns">
<div><h3>How each persona did</h3>${resultsTable(test.results)}</div>
<div><h3>Where runs end</h3>${hotspots(test)}<h3>Coins that nobody reached</h3>${unreachedCoins(test)}</div>
</div></section>`;
}

function verdict({ solution }: Playtest): Html {
  const details = solution.solved
    ? html`The solver wins in ${figure(solution.seconds)} s. ${watch("solution", "Watch")}`
    : describeSolution(solution).slice(1).join(" ");
  return html`<div class="card verdict ${solution.solved ? "good" : "bad"}">
<strong>${solution.solved ? "Can be won" : "No route found"}</strong><span>${details}</span></div>`;
}

function skillCard(rate: Playtest["skills"][number]): Html {
  return html`<div class="card"><span><strong>${percent(rate.winRate)}</strong> of ${rate.skill} runs win</span>
${rateBar(rate)}<span class="quiet">${rate.wins} of ${rate.runs} · 95% interval ${intervalInWords(rate)}</span></div>`;
}

/** A track from 0 to 100%, with a band for the interval and a tick for the rate. */
export function rateBar({ winRate, interval: { low, high } }: WinRate): Html {
  return html`<span class="rate" style="--low:${percent(low)};--high:${percent(high)};--rate:${percent(winRate)}"></span>`;
}

function resultsTable(results: Result[]): Html {
  const bodies = groupBy(results, ({ persona }) => persona).map((group) => {
    const [{ persona }] = group;
    const heading = html`<th rowspan="${group.length}" class="${persona}"><i></i>${persona}</th>`;
    return html`<tbody>${group.map((result, row) => html`<tr>${row === 0 && heading}${resultCells(result)}</tr>`)}</tbody>`;
  });
  return html`<div class="scroll"><table><thead><tr><th>Persona<th>Skill<th class="number">Wins<th colspan="2">95% interval
<th class="number">Seconds<th class="number">Coins<th class="number">Kills<th>Watch</thead>${bodies}</table></div>`;
}

function resultCells(result: Result): Html {
  const { skill, winRate, seconds, coins, kills, win, loss } = result;
  return html`<td>${skill}<td class="number">${percent(winRate)}<td>${rateBar(result)}
<td class="quiet">${intervalInWords(result)}${[seconds, coins, kills].map((mean) => html`<td class="number">${figure(mean)}`)}
<td>${win !== null && watch(win, "a win")} ${loss !== null && watch(loss, "a loss")}`;
}

function hotspots({ hotspots, deaths, runs, wins }: Playtest): Html {
  if (hotspots.length === 0) return html`<p class="quiet">Every run reached the goal.</p>`;
  const causes = groupBy(deaths, ({ cause }) => cause).map((group) => {
    const total = group.reduce((sum, { count }) => sum + count, 0);
    return html`<span class="cause ${group[0].cause}"><i></i>${CAUSE_WORDS[group[0].cause]} ${total}</span>`;
  });
  const rows = hotspots.map(
    (spot, index) => html`<tr><td><span class="badge ${spot.cause}">${index + 1}</span> ${CAUSE_WORDS[spot.cause]}
<td>${placeInWords(spot)}<td class="number">${spot.count}<td>${watch(spot.replay, "Watch")}`,
  );
  return html`<p>${runs - wins} of ${plural(runs, "run")} lost. ${causes}</p>
<div class="scroll"><table><thead><tr><th>Cause<th>Around<th class="number">Runs<th></thead><tbody>${rows}</table></div>`;
}

function unreachedCoins({ unreachedCoins, level }: Playtest): Html {
  if (level.coins === 0) return html`<p class="quiet">The level has no coins.</p>`;
  if (unreachedCoins.length === 0) return html`<p class="quiet">None: each coin was taken in some run.</p>`;
  const places = unreachedCoins.slice(0, LISTED_COINS).map(({ line, column }) => html` <code>${line}:${column}</code>`);
  return html`<p>${unreachedCoins.length} of ${level.coins}, ringed on the map. They may be out of reach, or only far out of the way.</p>
<p class="quiet">Line and column:${places}${unreachedCoins.length > LISTED_COINS && " and more"}</p>`;
}

function watch(replay: number | "solution", label: string): Html {
  return html`<button class="watch" data-replay="${replay}">${label}</button>`;
}
