// Reading and writing the game's memory. A view lasts only until the game runs again, since the memory may grow.

const decoder = new TextDecoder();

/** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
export const bytes = (at, length) => new Uint8Array(wasm_memory.buffer, at, length);

/** @type {(at: number, length: number) => string} */
export const text = (at, length) => decoder.decode(bytes(at, length));
