// A plain static host for the built page, which is in the folder PETRI_SITE.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const SITE = process.env.PETRI_SITE ?? path.join(PROJECT, "target/web");

/** The page must work under any path. */
const PAGE_PATH = "/life/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class Host {
  /** Pages of the test's own, by their paths. */
  extraPages = new Map();
  /** Headers for each of Petri's files. */
  extraHeaders = {};

  async listen() {
    this.server = createServer((request, response) => this.#serve(request, response));
    await new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.origin = `http://127.0.0.1:${this.server.address().port}`;
    this.address = this.origin + PAGE_PATH;
  }

  /**
   * Serves a page that has this HTML, and gives its address.
   * @param {string} html
   */
  post(html) {
    this.extraPages.set("/post", `<!doctype html><body style="margin: 0">${html}`);
    return `${this.origin}/post`;
  }

  /**
   * The HTML of a frame with Petri in it.
   * @param {string} fragment
   */
  frame(fragment, attributes = "") {
    return `<iframe src="${this.address}${fragment}" width="640" height="420" style="border: none" ${attributes}></iframe>`;
  }

  async #serve(request, response) {
    const { pathname } = new URL(request.url, this.origin);
    if (this.extraPages.has(pathname)) {
      response.writeHead(200, { "Content-Type": "text/html" }).end(this.extraPages.get(pathname));
      return;
    }
    // A browser asks for this for a test's own page.
    if (pathname === "/favicon.ico") {
      response.writeHead(204).end();
      return;
    }
    const name = pathname === PAGE_PATH ? "index.html" : path.relative(PAGE_PATH, pathname);
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    const isInSite = pathname.startsWith(PAGE_PATH);
    const body = isInSite && (await readFile(path.join(SITE, name)).catch(() => undefined));
    if (body) {
      response.writeHead(200, { "Content-Type": type, ...this.extraHeaders }).end(body);
    } else {
      response.writeHead(404).end();
    }
  }
}
