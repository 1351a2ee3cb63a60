// Lets Petri answer a press a few frames late, in a browser that would refuse that.
//
// The clipboard, the file picker, the whole screen and a new page are only given in answer to a key
// or a click. Other browsers allow some seconds for the answer. WebKit, which is in Safari and in every
// browser on an iPhone, allows only the press's own handlers and, for a second, the timers that they set.

const isWebKit = navigator.vendor === "Apple Computer, Inc.";

const PRESS_MILLISECONDS = 1000;
const TICK_MILLISECONDS = 10;

/** @type {number | undefined} The timer that carries the last press on, while that still counts. */
let timer;
/** @type {(() => void)[]} */
const waiting = [];

/**
 * Calls `listener` inside each press, in WebKit alone.
 * @param {() => void} listener
 */
export function onWebKitPress(listener) {
  if (!isWebKit) return;
  for (const kind of ["keydown", "pointerup", "touchend"]) {
    addEventListener(kind, listener, { capture: true });
  }
}

export function carryPressesOn() {
  onWebKitPress(() => {
    clearTimeout(timer);
    timer = setTimeout(tick, TICK_MILLISECONDS, performance.now() + PRESS_MILLISECONDS);
  });
}

/** @param {number} deadline */
function tick(deadline) {
  const stillCounts = performance.now() < deadline;
  timer = stillCounts ? setTimeout(tick, TICK_MILLISECONDS, deadline) : undefined;
  for (const action of waiting.splice(0)) action();
}

/**
 * Does `action` where the browser takes it for an answer to the last press, if there is such a place.
 * @template Result
 * @param {() => Result | Promise<Result>} action
 * @returns {Promise<Result>}
 */
export async function answerPress(action) {
  if (timer === undefined) return action();
  return new Promise((resolve, reject) => {
    waiting.push(() => {
      try {
        resolve(action());
      } catch (error) {
        reject(error);
      }
    });
  });
}
