/** The Studio's servers, one for each folder, and the way to them from the user's browser. */

import path from "node:path";
import { createInterface } from "node:readline";
import { env, type LogOutputChannel, ProgressLocation, Uri, window, workspace } from "vscode";
import { start, type Started } from "./program.ts";

const COPY = "Copy Address";

export class Studios {
  private readonly running = new Map<string, Started & { address: Promise<Uri> }>();

  constructor(private readonly log: LogOutputChannel) {}

  async open(file: Uri): Promise<void> {
    const folder = workspace.getWorkspaceFolder(file)?.uri.fsPath ?? path.dirname(file.fsPath);
    const { address } = this.running.get(folder) ?? this.startIn(folder);
    const progress = { location: ProgressLocation.Window, title: "Starting the Studio" };
    const served = await window.withProgress(progress, () => address);
    const fragment = path.relative(folder, file.fsPath);
    const reached = await env.asExternalUri(served);
    if (reached.toString() === served.toString()) await env.openExternal(served.with({ fragment }));
    else void explainUnreachable(served.with({ fragment }), reached);
  }

  async stop(): Promise<void> {
    const all = [...this.running.values()];
    this.running.clear();
    // As Ctrl-C, so that it stops its own workers.
    for (const { child } of all) child.kill("SIGINT");
    await Promise.all(all.map(({ ended }) => ended));
  }

  private startIn(folder: string): { address: Promise<Uri> } {
    const { child, ended } = start(["studio", folder, "--no-browser"], this.log);
    const address = new Promise<Uri>((resolve, reject) => {
      // A host may print lines of its own first.
      createInterface(child.stdout).on("line", (line) => {
        if (line.startsWith("http://127.0.0.1:")) resolve(Uri.parse(line));
      });
      ended.then((cause) => reject(new Error(`The Studio did not start: ${cause}`)));
    });
    const studio = { child, ended, address };
    this.running.set(folder, studio);
    ended.then(() => this.running.get(folder) === studio && this.running.delete(folder));
    return studio;
  }
}

/** The Studio refuses any Host or Origin but its own, so that no other site can reach the user's files. */
async function explainUnreachable(served: Uri, reached: Uri): Promise<void> {
  const text = `To keep other sites out, the Studio answers only at ${served.authority}, but this window ` +
    `reaches it through ${reached.authority}. Forward that port to the same port of your own computer, ` +
    "as ssh -L does, and paste the address into your browser.";
  if (await window.showWarningMessage(text, COPY)) await env.clipboard.writeText(served.toString());
}
