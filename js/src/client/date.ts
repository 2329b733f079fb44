/** What `Date` reads when the clock is at 0. */
const EPOCH = Date.UTC(2024, 0, 1);

/** Has `Date` read a virtual clock. */
export function installDate(elapsedMs: () => number): void {
  const now = () => EPOCH + Math.floor(elapsedMs());
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (real, args, target) => Reflect.construct(real, args.length > 0 ? args : [now()], target) as Date,
    apply: (Real) => new Real(now()).toString(),
  });
}
