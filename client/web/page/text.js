// Draws what the game's own fonts lack, in the system's. Its half is client/src/paint/system_font/browser.rs.

import { bytes, text } from "./memory.js";

const sheet = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));

/** @param {number} size in pixels */
const font = (size) => `bold ${size}px sans-serif`;

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const textImports = {
  measure_text(at, length, size) {
    pen.font = font(size);
    return pen.measureText(text(at, length)).width;
  },
  draw_text(at, length, size, x, y, width, height) {
    // A new size clears the sheet and resets the pen.
    sheet.width = width;
    sheet.height = height;
    pen.font = font(size);
    pen.fillStyle = "white";
    pen.fillText(text(at, length), x, y);
  },
  take_pixels: (to, length) => bytes(to, length).set(pen.getImageData(0, 0, sheet.width, sheet.height).data),
};
