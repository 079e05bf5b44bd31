// A WebSocket that the game reads once a frame, and that notes when each message really arrived.

/** A hidden tab draws no frames. Past this backlog, joining afresh is quicker than catching up. */
const MOST_MESSAGES = 4096;
const MOST_BYTES = 16 << 20;

/** @typedef {"opened" | "failed" | "blocked" | "closed" | { bytes: Uint8Array, at: number }} SocketEvent */

/**
 * A browser never says why a WebSocket failed. But if plain HTTP reaches the server, something in between blocks it.
 * @param {string} url
 * @returns {Promise<SocketEvent>}
 */
async function diagnose(url) {
  const health = new URL("healthz", url.replace(/^ws/, "http"));
  const response = await fetch(health, { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  return response?.ok ? "blocked" : "failed";
}

export class Socket {
  /** @type {SocketEvent[]} */
  #events = [];
  #bytes = 0;
  /** @type {WebSocket | undefined} */
  #socket;

  /**
   * @param {string} url
   * @param {string} protocol
   */
  constructor(url, protocol) {
    try {
      this.#socket = new WebSocket(url, protocol);
    } catch {
      // As when a page from https:// asks for ws://.
      this.#events.push("failed");
      return;
    }
    this.#socket.binaryType = "arraybuffer";
    let opened = false;
    this.#socket.onopen = () => {
      opened = true;
      this.#events.push("opened");
    };
    this.#socket.onclose = async () => this.#events.push(opened ? "closed" : await diagnose(url));
    this.#socket.onmessage = ({ data }) => data instanceof ArrayBuffer && this.#receive(new Uint8Array(data));
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    this.#events.push({ bytes, at: performance.now() });
    this.#bytes += bytes.length;
    if (this.#events.length > MOST_MESSAGES || this.#bytes > MOST_BYTES) {
      this.close();
      this.#events = ["closed"];
    }
  }

  /** @returns {SocketEvent | undefined} */
  poll() {
    const event = this.#events.shift();
    this.#bytes -= typeof event === "object" ? event.bytes.length : 0;
    return event;
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(bytes);
  }

  close() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }
}
