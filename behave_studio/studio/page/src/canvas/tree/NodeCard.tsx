import type { Node, NodeProps } from "@xyflow/react";
import { Icon, partIcon } from "../../design/Icon.tsx";
import type { Mistake, Part } from "../../server/document.ts";
import { usePartLook } from "../partLook.ts";
import { Handles } from "../Surface.tsx";
import { detailOf, nameOf, notesOf } from "./layout.ts";

export type NodeCardNode = Node<{ part: Part; mistakes: Mistake[] }, "node">;

export function NodeCard({ data: { part, mistakes } }: NodeProps<NodeCardNode>) {
  const look = usePartLook(part, mistakes);
  return (
    <div className="card" data-tone={partIcon(part)} {...look}>
      <div className="card-head">
        <span className="glyph">
          <Icon name={partIcon(part)} />
        </span>
        <strong>{nameOf(part) ?? part.label}</strong>
        {detailOf(part) && <code>{detailOf(part)}</code>}
        {look["data-mistake"] && <Icon name={look["data-mistake"]} />}
      </div>
      {notesOf(part).map(({ key, text }) => (
        <code key={key} className="node-note">
          <b>{key}</b> {text}
        </code>
      ))}
      {part.comment && <p className="card-comment">{part.comment}</p>}
      <Handles />
    </div>
  );
}
