// The programs beside the browser: a server, the Python bot, and the desktop client on a display of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SHOTS } from "./visitor.js";
import { until } from "./watcher.js";

const BINARIES = process.env.SNAKE_BINARIES ?? join(process.env.SNAKE_TARGET ?? "target", "debug");
const scratch = mkdtempSync(join(tmpdir(), "snake-browser-"));
/** @type {import("node:child_process").ChildProcess[]} */
const children = [];

process.on("SIGINT", () => process.exit(130));
process.on("SIGTERM", () => process.exit(143));
process.on("exit", () => {
  for (const child of children.reverse()) child.kill();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

/**
 * Starts a program that must run until the test ends, and waits for it to print `sign`.
 * @param {string[]} command
 * @param {RegExp} sign
 * @param {Record<string, string>} env
 */
async function start([program, ...args], sign, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  children.push(child);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  child.on("exit", (code) => {
    throw new Error(`${program} ended with ${code}:\n${output}`);
  });
  const [printed] = await until(`${program} to print ${sign}`, () => output.match(sign));
  return { printed, output: () => output };
}

/**
 * Returns the server's origin. It takes its browser build from SNAKE_WEB.
 * @param {string[]} more further flags
 */
export async function startServer(...more) {
  const listen = more.includes("--listen") ? [] : ["--listen", "127.0.0.1:0"];
  const flags = [...listen, "--data", join(scratch, "data"), "--max-name-length", "32"];
  const command = [join(BINARIES, "snake-server"), ...flags, ...more];
  return (await start(command, /http:\/\/127\.0\.0\.1:\d+(?=\D)/)).printed;
}

/** Stops the server that was started last. `startServer` with its `--listen` brings it back, with the same data. */
export async function stopServer() {
  const server = children.findLast(({ spawnfile }) => spawnfile.endsWith("snake-server"));
  if (!server) throw new Error("no server has been started");
  server.removeAllListeners("exit").kill();
  await once(server, "exit");
}

/**
 * Starts a server that holds the first release's scores, and returns the origins of its two ports.
 * @param {string} token
 */
export async function startAdministeredServer(token) {
  copyFileSync("tests/fixtures/v1/snake.db", join(scratch, "snake.db"));
  const ports = ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"];
  const flags = [...ports, "--admin-token", token, "--data", scratch, "--max-name-length", "32"];
  const { printed: greeting } = await start(
    [join(BINARIES, "snake-server"), ...flags],
    /listening on.*\nAdministration.*\n/,
  );
  const [origin, admin] = Array.from(
    greeting.matchAll(/127\.0\.0\.1:\d+/g),
    ([address]) => `http://${address}`,
  );
  return { origin, admin };
}

/**
 * @param {string} invite
 * @param {string} name
 */
export function startPythonBot(invite, name) {
  return start(["python3", "examples/bot.py", invite, "--name", name], /joined/);
}

/** Starts a display of its own, and returns its name. */
export async function startDisplay() {
  const xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x700x24", "-nolisten", "tcp"];
  return `:${(await start(xvfb, /^\d+\n/m)).printed.trim()}`;
}

/**
 * Starts a desktop client that joins a room, in a home folder of its own.
 * @param {string} invite
 * @param {string} name
 */
export async function startDesktop(invite, name, program = join(BINARIES, "snake")) {
  const home = mkdtempSync(join(scratch, "home-"));
  const env = { DISPLAY: await startDisplay(), XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const flags = ["--connect", invite, "--name", name, "--trace", "--max-fps", "15"];
  const { output } = await start([program, ...flags], /room \w+ (lobby|countdown|playing)/, env);
  /** @type {(tool: string, ...args: string[]) => void} */
  const run = (tool, ...args) => void execFileSync(tool, args, { env: { ...process.env, ...env } });
  run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Snake", "windowfocus", "--sync");
  return {
    traced: output,
    /** @param {string} key */
    press: (key) => run("xdotool", "key", key),
    /** @param {string} picture */
    photograph: (picture) => run("import", "-window", "root", join(SHOTS, `${picture}.png`)),
  };
}

/**
 * Starts a desktop that hosts a game and serves the browser build, and returns the invite that its QR code holds.
 * @param {string} name
 */
export async function startHost(name) {
  const env = { DISPLAY: await startDisplay(), XDG_CONFIG_HOME: scratch, XDG_DATA_HOME: scratch };
  const hosting = ["--host", "--listen", "127.0.0.1:0", "--web", process.env.SNAKE_WEB ?? ""];
  const flags = [...hosting, "--name", name, "--trace", "--max-fps", "5"];
  return (await start([join(BINARIES, "snake"), ...flags], /(?<=invite )\S+(?=\n)/, env)).printed;
}
