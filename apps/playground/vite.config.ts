import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the site works from any folder of any server.
  base: "./",
  build: {
    outDir: "../../dist/playground",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1200,
    license: { fileName: "licenses.md" },
  },
  preview: { host: "localhost" },
});
