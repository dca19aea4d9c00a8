/** Joins the language server and the Studio to VS Code's commands, settings and editors. */

import { commands, type ExtensionContext, languages, type Uri, window, workspace } from "vscode";
import { LanguageServer, YAML_FILES } from "./languageServer.ts";
import { SETTINGS } from "./program.ts";
import { Studios } from "./studios.ts";

/** With no server to ask, a file must have two of these keys before its user is told of any trouble. */
const TELLING_KEYS = /^(host|extends|use|params|terms|trees?|machine|bot|tests|format|board):/gm;

const log = window.createOutputChannel("Behave Studio", { log: true });
const studios = new Studios(log);
let server: LanguageServer | undefined;
let untoldFailure: Error | undefined;
let restarting = Promise.resolve();

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    log,
    commands.registerCommand("behaveStudio.open", (file?: Uri) => openInStudio(file).catch(tell)),
    commands.registerCommand("behaveStudio.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTINGS) && restart()),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidSaveTextDocument(followEditor),
    window.onDidChangeActiveTextEditor(followEditor),
  );
  startServer();
}

export async function deactivate(): Promise<void> {
  await Promise.all([server?.stop(), studios.stop()]);
}

function restart(): Promise<void> {
  return restarting = restarting.then(deactivate).then(startServer);
}

function startServer(): void {
  server = untoldFailure = undefined;
  try {
    server = new LanguageServer(log);
    server.failed.then(noteFailure);
    void followEditor();
  } catch (error) {
    noteFailure(error as Error);
  }
}

function noteFailure(error: Error): void {
  log.error(error.message);
  untoldFailure = error;
  void followEditor();
}

/** Shows the title bar's button on our files, and keeps a failure back until one of them is in view. */
async function followEditor(): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document || !languages.match(YAML_FILES, document)) return;
  const seemsOwn = (document.getText().match(TELLING_KEYS)?.length ?? 0) >= 2;
  const isOwn = await server?.owns(document) ?? seemsOwn;
  if (document !== window.activeTextEditor?.document) return;
  void commands.executeCommand("setContext", "behaveStudio.isOwnFile", isOwn);
  if (isOwn && untoldFailure) {
    tell(untoldFailure);
    untoldFailure = undefined;
  }
}

async function openInStudio(file = window.activeTextEditor?.document.uri): Promise<void> {
  const document = file?.scheme === "file" ? await workspace.openTextDocument(file) : undefined;
  if (!document || await server?.owns(document) === false) {
    return void window.showInformationMessage(
      "The Studio opens a saved behaviour, test, level or rules file.",
    );
  }
  // The Studio reads the disk.
  if (document.isDirty && !await document.save()) return;
  await studios.open(document.uri);
}

function tell(error: Error): void {
  const remedies: Record<string, () => unknown> = {
    "Try Again": restart,
    "Settings": () => commands.executeCommand("workbench.action.openSettings", SETTINGS),
    "Log": () => log.show(),
  };
  window.showErrorMessage(error.message, ...Object.keys(remedies)).then((name) => name && remedies[name]!());
}
