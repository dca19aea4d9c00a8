import { Panel } from "@xyflow/react";
import type { MouseEvent } from "react";
import { CommandButton } from "../../commands/CommandButton.tsx";
import { useStudio } from "../../state/store.ts";
import { focusCanvas } from "../focus.ts";
import { canEditChosen, isTreeEditable } from "./editing.ts";

/** The commonest commands. The rest are in the context menu. */
export function TreeTools() {
  const canAdd = useStudio(isTreeEditable), canChange = useStudio(canEditChosen);
  return (
    <Panel position="top-left" className="canvas-tools tree-tools" onMouseDown={keepFocusOnCanvas}>
      <fieldset disabled={!canAdd}>
        <CommandButton command="node.add" label="Add a node (or just type its name)" icon="plus" />
      </fieldset>
      <fieldset disabled={!canChange}>
        <CommandButton command="node.wrap" label="Wrap" icon="wrap" />
        <CommandButton command="node.extract" label="Extract a named tree" icon="link" />
        <CommandButton command="node.disable" label="Disable or enable" icon="disable" />
        <CommandButton command="node.delete" label="Delete" icon="delete" />
      </fieldset>
      <CommandButton command="node.find" label="Find a node" icon="search" />
    </Panel>
  );
}

function keepFocusOnCanvas(event: MouseEvent): void {
  event.preventDefault();
  focusCanvas();
}
