// Loaded into a server before it starts. Its clock is CLOCK_SKEW_MS ahead, and each SIGUSR2 turns that round.
let skew = Number(process.env.CLOCK_SKEW_MS);
const realNow = Date.now;

Date.now = () => realNow() + skew;
globalThis.Date = new Proxy(Date, {
  construct: (RealDate, args) => (args.length > 0 ? new RealDate(...args) : new RealDate(Date.now())),
});
process.on("SIGUSR2", () => {
  skew = -skew;
  console.log("The clock was set.");
});
