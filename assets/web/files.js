// The page's files: the browser's storage, those that the user picked, and downloads.

/** Other pages of the same host share its storage. */
const PREFIX = "petri/";

/** How long a download has to start. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** @type {Map<string, Uint8Array>} */
let pickedFiles = new Map();

/**
 * This throws where the browser refuses storage.
 * @param {boolean} isForTab
 */
function storage(isForTab) {
  return isForTab ? sessionStorage : localStorage;
}

export function canStore() {
  try {
    return Boolean(storage(false) && storage(true));
  } catch {
    return false;
  }
}

/** @type {(isForTab: boolean, name: string) => string | null} */
export const stored = (isForTab, name) => storage(isForTab).getItem(PREFIX + name);

/** @type {(isForTab: boolean, name: string, text: string) => void} */
export const store = (isForTab, name, text) => storage(isForTab).setItem(PREFIX + name, text);

/** @type {(isForTab: boolean, name: string) => void} */
export const removeStored = (isForTab, name) => storage(isForTab).removeItem(PREFIX + name);

/** @param {boolean} isForTab */
export function storedNames(isForTab) {
  if (!canStore()) return [];
  const keys = Object.keys(storage(isForTab)).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

/** @param {unknown} error */
export function isLackOfRoom(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/**
 * These take the place of the files that were picked before.
 * @param {Map<string, Uint8Array>} files
 */
export function setPicked(files) {
  pickedFiles = files;
}

/** @type {(name: string) => Uint8Array | undefined} */
export const picked = (name) => pickedFiles.get(name);

/** @type {(name: string) => boolean} */
export const isPicked = (name) => pickedFiles.has(name);

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}
