// The globals of miniquad's gl.js that the page uses.

declare const canvas: HTMLCanvasElement;
declare const importObject: WebAssembly.Imports;
declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  key_down(key: number, modifiers: number, repeat: boolean): void;
};
