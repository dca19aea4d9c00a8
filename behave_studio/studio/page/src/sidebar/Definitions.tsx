import type { Part } from "../server/document.ts";
import { report } from "../state/notices.ts";
import { enter, selectByClick } from "../state/selection.ts";
import { baseName, useStudio } from "../state/store.ts";
import { Group } from "./Group.tsx";

/** The open file's params, memory, trees and so on: its own first, then those that it inherits. */
export function Definitions() {
  const outline = useStudio((state) => state.outline);
  const definitions = outline?.top.children.filter((part) => part.role === "definition") ?? [];
  if (!outline || !definitions.length) return <p className="quiet">This file defines no names.</p>;
  return [...Map.groupBy(definitions, (part) => part.slot)].map(([section, parts]) => (
    <Group
      key={section}
      title={section}
      isOpen={parts.some((part) => !outline.isInherited(part))}
      isHeading
    >
      {parts.map((part) => <Definition key={part.id} part={part} isInherited={outline.isInherited(part)} />)}
    </Group>
  ));
}

function Definition({ part, isInherited }: { part: Part; isInherited: boolean }) {
  const isSelected = useStudio((state) => state.selection.includes(part.id));
  return (
    <button
      type="button"
      className={isInherited ? "row inherited" : "row"}
      title={isInherited ? `From ${baseName(part.file)}` : undefined}
      aria-current={isSelected}
      onClick={(event) => selectByClick(part, event)}
      onDoubleClick={() => enter(part).catch(report)}
    >
      <span className="row-label">{part.label}</span>
      <code className="row-hint">{part.detail}</code>
    </button>
  );
}
