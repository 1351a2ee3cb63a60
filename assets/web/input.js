// Which keys and gestures are Petri's and which the browser's, and typing on a touch screen.

const board = document.getElementById("board");
const keyboard = document.getElementById("keyboard");
const isInFrame = window.parent !== window;

/** Keys that an on-screen keyboard sends as keys, and not as changes to the text. */
const FORWARDED_KEYS = ["Enter", "Escape", "Tab", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** Whether one of Petri's text fields has the focus. */
let isTyping = false;
let wasTouchedLast = false;
/** What the hidden field held when Petri was last told of it. */
let typed = "";

export function listenToInput() {
  // These listen on the way down, so they come before the canvas's own.
  addEventListener("keydown", routeKey, { capture: true });
  addEventListener("wheel", routeWheel, { capture: true, passive: false });
  addEventListener("blur", hideBlur, { capture: true });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener("pointerdown", notePointer);
  // A tap would otherwise be followed by a click, which takes the focus from the hidden field.
  board.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  // An iPhone shows its keyboard only in answer to a touch.
  board.addEventListener("touchend", moveFocus);
  keyboard.addEventListener("input", forwardText);
  keyboard.addEventListener("keydown", forwardKey);
}

/** @param {KeyboardEvent} event */
function belongsToBrowser(event) {
  if (event.key === "F5" || event.key === "F12") return true;
  // Tab must be able to lead out of a frame.
  if (event.key === "Tab" && isInFrame) return true;
  const hasCommandKey = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (!hasCommandKey) return false;
  const key = event.key.toLowerCase();
  // Reloading afresh, and the developer's tools.
  if (event.shiftKey && ["r", "i", "j"].includes(key)) return true;
  // The browser answers this with a paste event, and only that may read the clipboard unasked.
  if (key === "v" || (event.code === "KeyV" && !/^[a-z]$/.test(key))) return true;
  // The address bar, the page's zoom and the browser's own tabs.
  return /^[l0-9+=-]$/.test(key);
}

/** @param {KeyboardEvent} event */
function routeKey(event) {
  if (event.target !== board) return;
  if (belongsToBrowser(event)) {
    event.stopPropagation();
  } else {
    event.preventDefault();
  }
}

/**
 * In a frame, the wheel scrolls the page around it until the board is clicked.
 * @param {WheelEvent} event
 */
function routeWheel(event) {
  if (event.target !== board) return;
  if (isInFrame && !document.hasFocus()) {
    event.stopPropagation();
  } else {
    event.preventDefault();
  }
}

/** @param {PointerEvent} event */
function notePointer(event) {
  wasTouchedLast = event.pointerType !== "mouse";
  if (!isTyping) board.focus({ preventScroll: true });
}

/** @param {boolean} isOn */
export function setTyping(isOn) {
  isTyping = isOn;
  moveFocus();
}

function moveFocus() {
  if (isTyping && wasTouchedLast) {
    keyboard.value = "";
    typed = "";
    keyboard.focus({ preventScroll: true });
  } else if (document.activeElement === keyboard) {
    board.focus({ preventScroll: true });
  }
}

/**
 * Petri must go on believing that it has the focus while the hidden field stands in for it.
 * @param {FocusEvent} event
 */
function hideBlur(event) {
  if (event.target === board && event.relatedTarget === keyboard) event.stopPropagation();
}

/** @param {string} key */
function press(key) {
  board.dispatchEvent(new KeyboardEvent("keydown", { key }));
  board.dispatchEvent(new KeyboardEvent("keyup", { key }));
}

/** An on-screen keyboard may rewrite a whole word at once, so the change is worked out from the text. */
function forwardText() {
  const before = [...typed];
  const after = [...keyboard.value];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same += 1;
  for (let place = same; place < before.length; place += 1) press("Backspace");
  for (const letter of after.slice(same)) press(letter);
  typed = keyboard.value;
}

/** @param {KeyboardEvent} event */
function forwardKey(event) {
  const erasesEarlierText = event.key === "Backspace" && keyboard.value === "";
  if (erasesEarlierText || FORWARDED_KEYS.includes(event.key)) {
    event.preventDefault();
    press(event.key);
  }
}
