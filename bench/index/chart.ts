import { figure } from "../timing.js";

const COLOURS = ["#e8890c", "#3b8fd4", "#8b96a8"];
const LEFT = 250;
const WIDTH = 440;

/** An SVG of horizontal bars: a group for each row, and in it a bar for each of up to three series. */
export function barChart(title: string, series: string[], rows: { label: string; values: number[] }[]): string {
  const greatest = Math.max(...rows.flatMap(({ values }) => values));
  const text = (x: number, y: number, words: string, more = ""): string =>
    `<text x="${x}" y="${y}"${more}>${words}</text>`;
  const bar = (x: number, y: number, width: number, colour: number): string =>
    `<rect x="${x}" y="${y}" width="${width}" height="10" fill="${COLOURS[colour]}"/>`;
  const legend = series.map((name, i) => bar(LEFT + 150 * i, 34, 10, i) + text(LEFT + 150 * i + 15, 43, name));
  const groups = rows.map(({ label, values }, row) => {
    const top = 60 + 46 * row;
    const bars = values.map((value, i) => {
      const width = Math.ceil((WIDTH * value) / greatest);
      return (
        bar(LEFT, top + 12 * i, width, i) + text(LEFT + width + 5, top + 12 * i + 9, figure(value), ' font-size="10"')
      );
    });
    return text(LEFT - 10, top + 21, label, ' text-anchor="end"') + bars.join("");
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 ${60 + 46 * rows.length}" font-family="sans-serif" font-size="12">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
${[text(370, 20, title, ' text-anchor="middle" font-size="14"'), ...legend, ...groups].join("\n")}
</svg>
`;
}
