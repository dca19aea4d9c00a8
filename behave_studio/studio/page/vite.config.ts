import { defineConfig } from "vite";

export default defineConfig({
  // The page is served below its token.
  base: "./",
  build: {
    license: { fileName: "licences.txt" },
    // The content security policy admits no font or script as a data URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
});
