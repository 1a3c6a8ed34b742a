// `npm run bench -- sprites [part]`. Each part runs in a process of its own, so none shapes the code of the next.
import { execFileSync } from "node:child_process";

const PARTS = ["group", "swarm", "pool", "mask", "canvas"];
const part = process.argv[2];

if (part === undefined) {
  for (const name of PARTS) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], "sprites", name], { stdio: "inherit" });
  }
} else if (PARTS.includes(part)) {
  await import(`./${part}.ts`);
} else {
  console.error(`There is no part "${part}". Choose from: ${PARTS.join(", ")}`);
  process.exitCode = 2;
}
