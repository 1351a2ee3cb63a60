// Downloads Petri's program and unpacks it. `unpack/lib.rs` is the other side.

import { showProgress } from "./cover.js";
import { PROGRAM_BYTES } from "./download.js";

/**
 * One of the page's own files.
 * @param {string} name
 */
export async function fetchFile(name) {
  const address = new URL(name, import.meta.url);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: the server answered ${response.status}`);
  return response;
}

/** @returns {Promise<ArrayBuffer>} */
export async function downloadProgram() {
  const unpacker = fetchFile("unpack.wasm").then((response) => response.arrayBuffer());
  const packed = fetchFile("petri_bg.wasm.xz").then(readWithProgress);
  return unpack(...(await Promise.all([unpacker, packed])));
}

/** @param {Response} response */
async function readWithProgress(response) {
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    received += next.value.length;
    showProgress(Math.min(received / PROGRAM_BYTES, 1));
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/**
 * @param {ArrayBuffer} unpacker
 * @param {Uint8Array} packed
 */
async function unpack(unpacker, packed) {
  let unread = packed;
  const pieces = [];
  const memoryAt = (place, length) => new Uint8Array(instance.exports.memory.buffer, place, length);
  const page = {
    read(place, room) {
      const next = unread.subarray(0, room);
      unread = unread.subarray(room);
      memoryAt(place, room).set(next);
      return next.length;
    },
    write(place, length) {
      pieces.push(memoryAt(place, length).slice());
    },
  };
  const { instance } = await WebAssembly.instantiate(unpacker, { page });
  if (!instance.exports.unpack()) throw new Error("the program's file is damaged");
  return new Blob(pieces).arrayBuffer();
}
