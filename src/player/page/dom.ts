import styles from "./styles/index.css?inline";

type Tags = HTMLElementTagNameMap;

/** Makes an element. A child that is a string becomes text, never markup. */
export function create<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function group(className: string, ...children: (Node | string)[]): HTMLElement {
  return create("div", { className }, ...children);
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return create("button", { type: "button", onclick }, label);
}

/** Puts a name in front of a control. */
export function labelled(name: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = name;
  return create("label", {}, create("span", {}, name), control);
}

export function checkbox(label: string): { element: HTMLElement; box: HTMLInputElement } {
  const box = create("input", { type: "checkbox" });
  return { element: create("label", { className: "toggle" }, box, label), box };
}

/** Changes text only if it differs, since a screen reader announces each change to a live region. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Adds content to a host, with styles that reach nothing outside it. */
export function mount(host: HTMLElement, ...content: HTMLElement[]): void {
  host.append(group("hitgrid", create("style", {}, styles), ...content));
}
