// The sheet that covers the board while Petri loads, and when it cannot go on.

const element = (/** @type {string} */ id) => document.getElementById(id);

let hasFailed = false;

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  element("progress").value = share;
}

export function uncover() {
  element("cover").hidden = !hasFailed;
}

/**
 * Only the first failure is shown, since later ones follow from it.
 * @param {{heading: string, message: string, detail?: string, mayReload?: boolean}} failure
 */
export function showFailure({ heading, message, detail = "", mayReload = false }) {
  if (hasFailed) return;
  hasFailed = true;
  element("heading").textContent = heading;
  element("message").textContent = message;
  element("detail").textContent = detail;
  element("progress").hidden = true;
  element("reload").hidden = !mayReload;
  element("reload").onclick = () => location.reload();
  element("cover").hidden = false;
}
