import { Command } from "commander";

const EXAMPLE = `
The Python package starts this command by itself. docs/python.md describes the protocol.

Example:
  python -c "import gymnasium, hitgrid; print(gymnasium.make('hitgrid/Platformer-v0').reset())"`;

export function serveCommand(): Command {
  return new Command("serve")
    .description("run a batch of environments for another program, over standard input and output")
    .addHelpText("after", EXAMPLE)
    .action(async () => (await import("./serve.js")).serve());
}
