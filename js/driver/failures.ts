// Why a page cannot be played. Each of these finishes the sentence "The page ...".

export const LOAD_SECONDS = 8;

const STILL_CLOCK = 'Its clocks stand still until then, so it must not wait for an animation';

export const NOT_REGISTERED =
  `did not register within ${LOAD_SECONDS} seconds. ${STILL_CLOCK}. ` +
  'Call register(recorder, hooks) from the reelcheck package once the game has loaded';

export const NOT_RESET =
  `did not finish its reset hook within ${LOAD_SECONDS} seconds. ${STILL_CLOCK}. ` +
  'Have the hook return sooner, or leave it out';

export const NO_RUN = 'was loaded anew in the middle of a run. Do not navigate or reload while isDriven() is true';

export function lacksHook(name: string): string {
  return `registered with no ${name} hook. Give register() the functions pressSpin, pressSkip and closePopup`;
}

export function threw(error: unknown): string {
  const text = describe(error).replace(/\s+/g, ' ').slice(0, 500);
  const where = error instanceof Error ? /^\s+(at .*)$/m.exec(error.stack ?? '')?.[1] : undefined;
  return `threw "${text}"${where ? ` ${where}` : ''}. Fix that error, or catch it`;
}

function describe(error: unknown): string {
  try {
    if (error instanceof Error) return String(error);
    if (typeof error === 'string') return error;
    return typeof error === 'object' ? JSON.stringify(error) : `a value of type ${typeof error}`;
  } catch {
    return 'an object';
  }
}
