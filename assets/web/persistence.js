// Asks the browser never to clear Petri's storage by itself.

/** It is outside `petri/`, since it is no file. If the storage is cleared, so is this, and the user is warned again. */
const WARNED_KEY = "petri-warned-of-clearing";

/**
 * The browser is asked on every visit, since it may come to trust a site. The user is warned only once.
 * @param {(warning: string) => void} warn
 */
export async function requestPersistence(warn) {
  try {
    // Without HTTPS there is no way to ask.
    const isGranted = await navigator.storage?.persist?.();
    if (isGranted || localStorage.getItem(WARNED_KEY)) return;
    localStorage.setItem(WARNED_KEY, "yes");
  } catch {
    // The storage is refused or full, and Petri says that instead.
    return;
  }
  warn("Your boards are autosaved, but this browser may clear them one day. Save what matters as a file.");
}
