/** Finds `behave-studio`, and starts it with the user's settings. */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import process from "node:process";
import { type LogOutputChannel, workspace } from "vscode";

export const SETTINGS = "behaveStudio";

const IS_WINDOWS = process.platform === "win32";
const FILE_NAME = IS_WINDOWS ? "behave-studio.exe" : "behave-studio";
const IN_VENV = path.join(".venv", IS_WINDOWS ? "Scripts" : "bin", FILE_NAME);

export interface Started {
  child: ChildProcessWithoutNullStreams;
  /** Settles when the process has gone, with its last complaint or else its exit status. */
  ended: Promise<string>;
}

/** Throws an error that says what to do, if there is no program. */
export function start(words: string[], log: LogOutputChannel): Started {
  const { file, folder } = find();
  const host = setting("host");
  const all = host ? [...words, `--host=${host}`] : words;
  log.info(`Starting ${file} ${all.join(" ")}`);
  const env = { ...process.env, PYTHONIOENCODING: "utf-8" };
  const child = spawn(file, all, { cwd: folder, env, windowsHide: true });
  let complaint = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    log.info(text.trimEnd());
    complaint = text.trim().split("\n").at(-1) || complaint;
  });
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (status, signal) => resolve(signal ?? (complaint || `exit status ${status}`)));
  });
  return { child, ended };
}

/** `folder` is where it runs, and so where a host's module may be. */
function find(): { file: string; folder: string } {
  const folders = workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
  const withVenv = folders.find((each) => existsSync(path.join(each, IN_VENV)));
  const folder = withVenv ?? folders[0] ?? homedir();
  const named = setting("path");
  if (named) {
    const full = path.resolve(folder, named.replace(/^~(?=[\\/])/, homedir));
    const file = (IS_WINDOWS ? [`${full}.exe`, full] : [full]).find(existsSync);
    if (file) return { file, folder };
    throw new Error(`There is no program at ${full}. Correct the setting ${SETTINGS}.path, or empty it.`);
  }
  const file = withVenv ? path.join(withVenv, IN_VENV) : onPath();
  if (file) return { file, folder };
  throw new Error(
    "behave-studio is not in this folder's .venv, or on the PATH. Install it there (in a clone, run run.py " +
      `once) and press Try Again, or give its path in the setting ${SETTINGS}.path.`,
  );
}

function onPath(): string | undefined {
  const folders = process.env.PATH?.split(path.delimiter).filter(path.isAbsolute) ?? [];
  return folders.map((folder) => path.join(folder, FILE_NAME)).find(existsSync);
}

function setting(name: "path" | "host"): string {
  return workspace.getConfiguration(SETTINGS).get(name, "").trim();
}
