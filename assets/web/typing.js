// Typing on a touch screen. A phone shows its keyboard only for a real field, so a hidden one takes the
// focus while one of Petri's has it, and passes on what is typed.

const board = document.getElementById("board");
const keyboard = document.getElementById("keyboard");

/** Keys that an on-screen keyboard sends as keys, and not as changes to the text. */
const FORWARDED_KEYS = ["Enter", "Escape", "Tab", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** A finger that moves further, in points, is scrolling or dragging. */
const MAX_TAP_DISTANCE = 10;

/** Whether one of Petri's text fields has the focus. */
let isTyping = false;
/** @type {PointerEvent | undefined} */
let lastPress;
/** What the hidden field held when Petri was last told of it. */
let typed = "";
/** @type {(x: number, y: number) => boolean} */
let isTextFieldAt = () => false;

export function listenToTyping() {
  // This listens on the way down, so it comes before the canvas's own.
  addEventListener("blur", hideBlur, { capture: true });
  board.addEventListener("pointerdown", notePress);
  // A tap would otherwise be followed by a click, which takes the focus from the hidden field.
  board.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  board.addEventListener("touchend", showKeyboardForTap);
  keyboard.addEventListener("input", forwardText);
  keyboard.addEventListener("keydown", forwardKey);
  visualViewport.addEventListener("resize", keepAboveKeyboard);
}

/** Android's keyboard makes the page lower. An iPhone's lies over it, so the canvas must give way itself. */
function keepAboveKeyboard() {
  const covered = document.documentElement.clientHeight - visualViewport.height;
  const isKeyboard = document.activeElement === keyboard && visualViewport.scale === 1 && covered > 1;
  document.getElementById("frame").style.bottom = isKeyboard ? `${covered}px` : "";
}

/** @param {(x: number, y: number) => boolean} callback Takes a place on the canvas, in points. */
export function findTextFieldsWith(callback) {
  isTextFieldAt = callback;
}

/** @param {PointerEvent} event */
function notePress(event) {
  lastPress = event;
  if (!isTyping) board.focus({ preventScroll: true });
}

/**
 * An iPhone shows its keyboard only for a field that is focused inside a touch. Petri sees the tap
 * some frames later, which is too late.
 * @param {TouchEvent} event
 */
function showKeyboardForTap(event) {
  const { clientX, clientY } = event.changedTouches[0];
  const distance = Math.hypot(clientX - lastPress.clientX, clientY - lastPress.clientY);
  const isTap = lastPress.isPrimary && distance <= MAX_TAP_DISTANCE;
  const { left, top } = board.getBoundingClientRect();
  if (isTap && isTextFieldAt(clientX - left, clientY - top)) showKeyboard();
}

function showKeyboard() {
  keyboard.value = "";
  typed = "";
  keyboard.focus({ preventScroll: true });
}

/**
 * Petri calls this when it changes, and when it has seen a touch end.
 * @param {boolean} isOn
 */
export function setTyping(isOn) {
  const hasBegun = isOn && !isTyping;
  isTyping = isOn;
  const needsKeyboard = isOn && lastPress !== undefined && lastPress.pointerType !== "mouse";
  const hasKeyboard = document.activeElement === keyboard;
  if (hasKeyboard && !needsKeyboard) {
    board.focus({ preventScroll: true });
  } else if (hasBegun && needsKeyboard && !hasKeyboard) {
    // A dialog's field takes the focus with no tap on it.
    showKeyboard();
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
