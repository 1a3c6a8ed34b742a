import { defineConfig } from "vitest/config";
import { alias } from "./vite.config.ts";

const project = (name: string, test: object) => ({ resolve: { alias }, test: { name, testTimeout: 60_000, ...test } });

export default defineConfig({
  test: {
    projects: [
      project("unit", { include: ["test/**/*.test.ts"], exclude: ["test/{browser,corpus,package}/**"] }),
      project("browser", { include: ["test/browser/**/*.test.ts"], fileParallelism: false, hookTimeout: 120_000 }),
      project("corpus", { include: ["test/corpus/**/*.test.ts"] }),
      project("package", {
        include: ["test/package/*.test.ts"],
        globalSetup: "test/package/pack.ts",
        fileParallelism: false,
        hookTimeout: 300_000,
      }),
    ],
  },
});
