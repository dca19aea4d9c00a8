/** One run of `behave-studio lsp`. It is sent every open YAML file, and answers only for its own. */

import type { LogOutputChannel, TextDocument } from "vscode";
import { CloseAction, ErrorAction, LanguageClient } from "vscode-languageclient/node";
import { start, type Started } from "./program.ts";

export const YAML_FILES = { scheme: "file", language: "yaml" };

/** The library would show several notices for one failure, and none of them names the cause. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class LanguageServer {
  /** Settles with the cause, if the server ends without being told to. */
  readonly failed: Promise<Error>;
  private readonly program: Started;
  private readonly client: LanguageClient;
  private readonly ready: Promise<void>;
  private isStopped = false;

  constructor(log: LogOutputChannel) {
    const { child, ended } = this.program = start(["lsp"], log);
    const streams = () => Promise.resolve({ reader: child.stdout, writer: child.stdin });
    this.client = new QuietClient("behaveStudio", "Behave Studio", streams, {
      documentSelector: [YAML_FILES],
      outputChannel: log,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, handled: true }),
      },
    });
    // Not killed, or a server that is on its way out might not get to say why.
    this.ready = this.client.start().catch(() => void child.stdin.end());
    this.failed = new Promise((resolve) =>
      ended.then((cause) => this.isStopped || resolve(new Error(`behave-studio lsp stopped: ${cause}`)))
    );
  }

  /** Undefined if the server cannot say. */
  async owns({ uri }: TextDocument): Promise<boolean | undefined> {
    await Promise.race([this.ready, this.program.ended]);
    if (!this.client.isRunning()) return undefined;
    const document = { uri: uri.toString() };
    return this.client.sendRequest<boolean>("behaveStudio/isOwnFile", document).catch(() => undefined);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    // It refuses if the server is still starting, or has gone.
    await this.client.stop().catch(() => {});
    this.program.child.kill();
  }
}
