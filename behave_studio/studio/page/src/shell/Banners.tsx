/** What the designer must know about the open file before editing on. */

import type { ReactNode } from "react";
import { closeDialog, showDialog } from "../design/Dialog.tsx";
import { Icon, type IconName } from "../design/Icon.tsx";
import { resolveClash } from "../state/buffers.ts";
import { report } from "../state/notices.ts";
import { type FileStatus, openStatus, useStudio } from "../state/store.ts";
import { createFile, freeName } from "./NewFileDialog.tsx";

export function Banners() {
  const status = useStudio(openStatus);
  const isLost = useStudio((state) => state.connection === "lost");
  const hasRoot = useStudio((state) => state.outline?.root !== undefined);
  const adopt = (how: "extend" | "copy") => createFile(freeName(how), how).catch(report);
  return (
    <>
      {isLost && (
        <Banner
          tone="error"
          icon="error"
          text="The Studio has stopped. Your unsaved edits are kept: start it again, and they will be there."
        />
      )}
      {status?.outside && <Clash status={status} />}
      {status?.entry.bundledWith && (
        <Banner tone="info" icon="lock" text={`Bundled with ${status.entry.bundledWith}, and read-only.`}>
          {hasRoot && (
            <Action
              label="Extend it"
              run={() => adopt("extend")}
            />
          )}
          <Action
            label="Edit a copy"
            run={() =>
              adopt("copy")}
          />
        </Banner>
      )}
    </>
  );
}

function Clash({ status: { entry, outside } }: { status: FileStatus }) {
  const keepMine = <Action label="Keep mine" run={() => resolveClash(entry.file, "mine")} />;
  if (!outside?.version) {
    return (
      <Banner tone="warning" icon="warning" text="This file has been deleted or moved.">{keepMine}</Banner>
    );
  }
  const show = () =>
    showDialog(
      "The text on disk",
      <div className="dialog-form">
        <h2>{entry.name}, as it is on disk</h2>
        <pre tabIndex={0}>{outside.text}</pre>
        <footer>
          <Action label="Close" run={closeDialog} />
        </footer>
      </div>,
    );
  return (
    <Banner
      tone="warning"
      icon="warning"
      text="This file was saved elsewhere, and you have unsaved edits here."
    >
      <Action label="See theirs" run={show} />
      <Action label="Take theirs" run={() => resolveClash(entry.file, "disk")} />
      {keepMine}
    </Banner>
  );
}

function Banner(props: { tone: string; icon: IconName; text: string; children?: ReactNode }) {
  return (
    <div className="banner" role="status" data-tone={props.tone}>
      <Icon name={props.icon} />
      <p>{props.text}</p>
      {props.children}
    </div>
  );
}

function Action({ label, run }: { label: string; run(): unknown }) {
  return <button type="button" className="button" onClick={run}>{label}</button>;
}
