import { defineConfig } from "vite";

export default defineConfig({
  ssr: { noExternal: true },
  // Its usual entry has other libraries inside it, whose licences would be missed.
  resolve: { alias: { minimatch: "minimatch/raw" } },
  build: {
    ssr: "src/extension.ts",
    target: "node20",
    license: { fileName: "licences.txt" },
    rolldownOptions: { external: ["vscode"], output: { format: "cjs", entryFileNames: "extension.cjs" } },
  },
});
