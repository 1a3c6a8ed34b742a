// Markup in which every inserted string is text, unless it is itself markup made here.

export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | null | undefined | readonly Content[];

/** A template tag. Lists are joined, and `false`, `null` and `undefined` leave nothing. Attributes must be quoted. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.reduce((markup, part, index) => markup + markupOf(contents[index - 1]) + part));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A value as a JavaScript expression that cannot end the script that it is in. */
export function scriptData(value: unknown): Html {
  return new Html(JSON.stringify(value).replaceAll("<", "\\u003c"));
}
