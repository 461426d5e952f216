// Loaded into every server. When asked, it collects garbage and reports its memory.
process.on("message", async () => {
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  process.send(process.memoryUsage());
});
process.on("disconnect", () => process.exit());
