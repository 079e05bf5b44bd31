// A web server that knows nothing of Snake, and has the browser build in a folder of its site.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const FOLDER = "/games/snake/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class StaticHost {
  /** Another number makes another release, which the page's title shows. */
  release = 1;
  #server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://host");
    const name = pathname.replace(FOLDER, "") || "index.html";
    const file = await readFile(join(process.env.SNAKE_WEB ?? "", name)).catch(() => undefined);
    if (!file || !pathname.startsWith(FOLDER)) return response.writeHead(404).end();
    // As many hosts do, it lets browsers keep files without asking again.
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "max-age=600" });
    if (name === "index.html")
      return response.end(String(file).replace("<title>", `<title>${this.release} `));
    if (name === "worker.js")
      return response.end(String(file).replace('RELEASE = "', `RELEASE = "${this.release}-`));
    response.end(file);
  });

  /** Returns the game's address. */
  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    return `http://127.0.0.1:${port}${FOLDER}`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }
}
