export default { base: "./", build: { outDir: "../site", emptyOutDir: true, chunkSizeWarningLimit: 800 } };
