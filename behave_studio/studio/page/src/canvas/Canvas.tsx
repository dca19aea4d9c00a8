import "@xyflow/react/dist/base.css";
import "./canvas.css";
import "./commands.ts";
import { ReactFlowProvider } from "@xyflow/react";
import { runCommand } from "../commands/registry.ts";
import { Icon } from "../design/Icon.tsx";
import { useStudio } from "../state/store.ts";
import { Breadcrumbs } from "./Breadcrumbs.tsx";
import { canStartMachine } from "./machine/editing.ts";
import { MachineCanvas } from "./machine/MachineCanvas.tsx";
import { FirstNode } from "./tree/FirstNode.tsx";
import { TreeCanvas } from "./tree/TreeCanvas.tsx";

/** Draws the scope: a machine as a statechart, and anything else as a tree. */
export function Canvas() {
  const outline = useStudio((state) => state.outline);
  const scope = useStudio((state) => state.outline?.part(state.scope));
  const isStale = useStudio((state) => state.isStale);
  const Drawing = scope?.category === "machine" ? MachineCanvas : TreeCanvas;
  return (
    <section className="canvas" aria-label="Canvas" data-area="canvas" tabIndex={0}>
      <Breadcrumbs />
      <div className="canvas-body" data-stale={isStale}>
        {outline && scope
          ? (
            <ReactFlowProvider key={scope.id}>
              <Drawing outline={outline} scope={scope} />
            </ReactFlowProvider>
          )
          : <NothingToDraw />}
        {isStale && outline && (
          <p className="canvas-note">
            <Icon name="error" />Waiting for text that can be drawn
          </p>
        )}
      </div>
    </section>
  );
}

function NothingToDraw() {
  const hasFile = useStudio((state) => state.file !== null);
  const isLoading = useStudio((state) => hasFile ? !state.outline && !state.isStale : !state.isReady);
  return !isLoading && (
    <div className="canvas-empty" data-tone="flow">
      <span className="glyph">
        <Icon name="flow" />
      </span>
      <h2>{hasFile ? "Start with a tree or a machine" : "No behaviours in this folder yet"}</h2>
      {hasFile
        ? <FirstNode />
        : (
          <button type="button" className="button primary" onClick={() => runCommand("file.new")}>
            New behaviour
          </button>
        )}
      {canStartMachine() && (
        <button
          type="button"
          className="button"
          onClick={() => runCommand("machine.start")}
        >
          <Icon name="machine" />Start a machine
        </button>
      )}
    </div>
  );
}
