import type { Node, NodeProps } from "@xyflow/react";
import type { MouseEvent } from "react";
import { Icon, partIcon } from "../../design/Icon.tsx";
import { Prose } from "../../design/Prose.tsx";
import { Badges } from "../Badges.tsx";
import { usePartLook } from "../partLook.ts";
import { Handles } from "../Surface.tsx";
import { dragNodes } from "./drag/dragging.ts";
import { setFolded } from "./folds.ts";
import { askForNode } from "./inserting.tsx";
import { detailOf, linesOf, nameOf, notesOf, type PlacedNode } from "./layout.ts";
import { branchesOf } from "./places.ts";

export type TreeNode = Node<{ placed: PlacedNode }, "node" | "gap">;

/** The button takes no focus and selects nothing, so that the keys still go to the canvas. */
const asCanvasButton = (run: () => void) => ({
  tabIndex: -1,
  onMouseDown: (event: MouseEvent) => event.preventDefault(),
  onDoubleClick: (event: MouseEvent) => event.stopPropagation(),
  onClick: (event: MouseEvent) => (event.stopPropagation(), run()),
});

export function NodeCard({ data: { placed: { part, mistakes, hiddenCount } } }: NodeProps<TreeNode>) {
  const look = usePartLook(part, mistakes);
  return (
    <>
      <div
        className="card nopan"
        data-tone={partIcon(part)}
        {...look}
        onPointerDown={(press) => dragNodes(press, part)}
      >
        <div className="card-head">
          <span className="glyph">
            <Icon name={partIcon(part)} />
          </span>
          <strong>{nameOf(part) ?? part.label}</strong>
          {detailOf(part) && <code>{detailOf(part)}</code>}
          {look["data-mistake"] && <Icon name={look["data-mistake"]} />}
        </div>
        {notesOf(part).map((note) => (
          <code
            key={`${note.group} ${note.key}`}
            className="node-note"
            data-group={note.group}
            data-key={note.key}
          >
            <b>{note.key}</b>
            {linesOf(note).join("\n").slice(note.key.length)}
          </code>
        ))}
        {part.comment && <p className="card-comment">{part.comment}</p>}
        {mistakes[0] && (
          <p className="node-note node-mistake" data-tone={mistakes[0].severity}>
            <Prose text={mistakes[0].message} />
          </p>
        )}
        <Handles />
      </div>
      <Badges id={part.id} />
      {part.role === "node" && branchesOf(part).length > 0 && (
        <button
          type="button"
          className="fold nopan"
          aria-label={`${hiddenCount ? "Unfold" : "Fold"} ${part.label}`}
          aria-expanded={!hiddenCount}
          {...asCanvasButton(() => setFolded([part], !hiddenCount))}
        >
          {hiddenCount || <Icon name="minus" />}
        </button>
      )}
    </>
  );
}

/** An empty place that wants a node. */
export function GapCard({ data: { placed: { part, gap } } }: NodeProps<TreeNode>) {
  return (
    <button
      type="button"
      className="gap nopan"
      data-gap={part.id}
      {...asCanvasButton(() => askForNode("", gap))}
    >
      <Icon name="plus" />Add a node
      <Handles />
    </button>
  );
}
