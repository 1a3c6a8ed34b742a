import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { show } from "../shared/page.js";

const HEIGHT = 176;
const SAMPLE_MILLISECONDS = 200;
const SAMPLES = 50;

/** Shows the time of a frame's two parts. A browser's clock is coarse, so each point is the mean of several frames. */
export class FramePlot {
  private readonly plot: uPlot;
  private readonly indexTimes: (number | null)[] = Array(SAMPLES).fill(null);
  private readonly drawTimes: (number | null)[] = Array(SAMPLES).fill(null);
  private sample = { began: performance.now(), frames: 0, index: 0, draw: 0 };

  constructor(parent: HTMLElement) {
    const line = (stroke: string) => ({ stroke, fill: `${stroke}18`, width: 1.5, points: { show: false } });
    const options: uPlot.Options = {
      width: parent.clientWidth,
      height: HEIGHT,
      padding: [8, 0, 8, 0],
      cursor: { show: false },
      scales: { x: { time: false }, y: { range: (_, __, most) => [0, 1.1 * most || 1] } },
      axes: [
        { show: false },
        { stroke: "#94a1b5", size: 34, ticks: { show: false }, grid: { stroke: "#2e3748", width: 1 } },
      ],
      series: [{}, line("#ffb347"), line("#5aa9e6")],
      legend: { show: false },
    };
    this.plot = new uPlot(options, [[]], parent);
    new ResizeObserver(() => this.plot.setSize({ width: parent.clientWidth, height: HEIGHT })).observe(parent);
  }

  /** Takes one frame's times, in milliseconds. */
  record(index: number, draw: number): void {
    const { sample, indexTimes, drawTimes, plot } = this;
    sample.frames++;
    sample.index += index;
    sample.draw += draw;
    if (performance.now() - sample.began < SAMPLE_MILLISECONDS) return;
    const [meanIndex, meanDraw] = [sample.index / sample.frames, sample.draw / sample.frames];
    indexTimes.shift();
    indexTimes.push(meanIndex);
    drawTimes.shift();
    drawTimes.push(meanDraw);
    plot.setData([[...indexTimes.keys()], indexTimes, drawTimes]);
    show({ "index-time": `${meanIndex.toFixed(2)} ms`, "draw-time": `${meanDraw.toFixed(2)} ms` });
    this.sample = { began: performance.now(), frames: 0, index: 0, draw: 0 };
  }
}
