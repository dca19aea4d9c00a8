import { useEffect } from "react";
import { BenchButton } from "../bench/BenchButton.tsx";
import { CommandButton } from "../commands/CommandButton.tsx";
import { runCommand, shortcutOf } from "../commands/registry.ts";
import { Icon } from "../design/Icon.tsx";
import { RunButton } from "../run/RunButton.tsx";
import { usePreferences } from "../state/preferences.ts";
import { baseName, openStatus, useStudio } from "../state/store.ts";

const LOGO = new URL("../design/logo.svg", import.meta.url).href;

export function TopBar() {
  const status = useStudio(openStatus);
  const folder = useStudio((state) => state.folder);
  const shown = usePreferences((preferences) => preferences.shown);
  const title = status ? `${status.isUnsaved ? "• " : ""}${baseName(status.entry.name)} – ` : "";
  useEffect(() => void (document.title = `${title}Behave Studio`), [title]);
  return (
    <header className="top-bar">
      <div>
        <img src={LOGO} alt="" width={22} height={22} />
        <strong>Behave Studio</strong>
        <span className="top-place" title={folder}>{status?.entry.bundledWith ?? baseName(folder)}</span>
        {status && (
          <button type="button" className="top-file" onClick={() => runCommand("file.open")}>
            {status.entry.name}
          </button>
        )}
        {status?.isUnsaved && <span className="unsaved" title="Unsaved edits" />}
      </div>
      <button type="button" className="top-search" onClick={() => runCommand("commands")}>
        <Icon name="search" />Find a command<span className="row-hint">{shortcutOf("commands")}</span>
      </button>
      <div className="top-tools">
        <CommandButton command="undo" label="Undo" icon="undo" />
        <CommandButton command="redo" label="Redo" icon="redo" />
        <hr />
        <CommandButton command="pane.sidebar" label="Sidebar" icon="sidebar" isPressed={shown.sidebar} />
        <CommandButton command="pane.text" label="Text" icon="text" isPressed={shown.text} />
        <CommandButton
          command="pane.inspector"
          label="Inspector"
          icon="inspector"
          isPressed={shown.inspector}
        />
        <CommandButton command="theme" label="Light or dark" icon="theme" />
        <hr />
        <BenchButton />
        <RunButton />
        <button
          type="button"
          className="button primary"
          disabled={!status?.isUnsaved}
          onClick={() => runCommand("file.save")}
        >
          {status?.entry.bundledWith ? "Read-only" : status?.isUnsaved ? "Save" : "Saved"}
        </button>
      </div>
    </header>
  );
}
