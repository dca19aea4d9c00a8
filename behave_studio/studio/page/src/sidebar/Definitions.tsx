import { type DragEvent, type KeyboardEvent, useState } from "react";
import { matches } from "../commands/keys.ts";
import { Icon } from "../design/Icon.tsx";
import { addEntry } from "../inspector/adding.ts";
import {
  deletePart,
  editPart,
  isWritable,
  moveEdit,
  movePart,
  override,
  siblingsOf,
} from "../inspector/changes.ts";
import { SmallButton } from "../inspector/Field.tsx";
import { canRename, renamePart } from "../inspector/rename.ts";
import type { FormField, Part } from "../server/document.ts";
import { report } from "../state/notices.ts";
import type { Outline } from "../state/outline.ts";
import { canShowRoot, enter, select, selectByClick, showRoot } from "../state/selection.ts";
import { baseName, useStudio } from "../state/store.ts";
import { Group } from "./Group.tsx";

let dragged: Part | null = null;

/** The open file's params, memory, trees and so on: its own first, then those that it inherits. */
export function Definitions() {
  const outline = useStudio((state) => state.outline);
  const isNothingSelected = useStudio((state) => !state.selection.length);
  if (!outline) return <p className="quiet">This file defines no names.</p>;
  return (
    <>
      <button
        type="button"
        className="row"
        aria-current={isNothingSelected}
        onClick={() => canShowRoot() ? showRoot() : select([])}
      >
        <Icon name="file" />
        <span className="row-label">This file</span>
      </button>
      {outline.view.forms.file?.map((field) => <Section key={field.key} field={field} outline={outline} />)}
    </>
  );
}

function Section({ field: { key, holds, help }, outline }: { field: FormField; outline: Outline }) {
  const parts = outline.top.children.filter(({ role, slot }) => role === "definition" && slot === key);
  const canEdit = isWritable(outline.top);
  if (!holds || !(canEdit || parts.length)) return null;
  const { own = [], inherited = [] } = Object.groupBy(
    parts,
    (part) => outline.isInherited(part) ? "inherited" : "own",
  );
  const rows = (some: Part[]) =>
    some.map((part) => <Definition key={part.id} part={part} outline={outline} />);
  return (
    <div className="definitions" data-empty={!parts.length}>
      <Group title={key} isOpen={own.length > 0} isHeading>
        {rows(own)}
        {own.length && inherited.length
          ? <Group title={`${inherited.length} inherited`} isOpen={false}>{rows(inherited)}</Group>
          : rows(inherited)}
        {!parts.length && <p className="quiet">{help}</p>}
      </Group>
      <span className="definitions-end">
        {parts.length || ""}
        {canEdit && (
          <SmallButton
            icon="plus"
            label={`New ${holds.noun}`}
            onClick={() => addEntry({ ...holds, into: [key] }, help)}
          />
        )}
      </span>
    </div>
  );
}

function Definition({ part, outline }: { part: Part; outline: Outline }) {
  const isSelected = useStudio((state) => state.selection.includes(part.id));
  const [dropSide, setDropSide] = useState<"before" | "after">();
  const isInherited = outline.isInherited(part), canEdit = isWritable(part);
  const severity = outline.mistakesOf(part, true)[0]?.severity;

  function onKeyDown({ nativeEvent: event, currentTarget: row }: KeyboardEvent<HTMLElement>) {
    const rows = [...row.closest("nav")!.querySelectorAll<HTMLElement>(".definition > .row")].filter((each) =>
      each.checkVisibility()
    );
    const beside = (by: number) => rows[rows.indexOf(row) + by];
    const go = (to?: HTMLElement) => (to?.focus(), to?.click());
    const remove = () => canEdit && deletePart(part).then(() => (beside(1) ?? beside(-1))?.focus());
    const keys = {
      ArrowUp: () => go(beside(-1)),
      ArrowDown: () => go(beside(1)),
      "Alt+ArrowUp": () => canEdit && movePart(part, -1),
      "Alt+ArrowDown": () => canEdit && movePart(part, 1),
      F2: () => canRename(part) && renamePart(part).catch(report),
      Delete: remove,
      Backspace: remove,
    };
    const run = Object.entries(keys).find(([key]) => matches(key, event))?.[1];
    if (run) event.preventDefault();
    run?.();
  }

  function onDragOver(event: DragEvent) {
    if (!canEdit || dragged?.slot !== part.slot) return;
    const { top, height } = event.currentTarget.getBoundingClientRect();
    event.preventDefault();
    setDropSide(event.clientY < top + height / 2 ? "before" : "after");
  }

  function onDrop() {
    const index = siblingsOf(part, outline).indexOf(part) + Number(dropSide === "after");
    if (dragged) editPart(dragged, ({ path }) => moveEdit(path, index));
    setDropSide(undefined);
  }

  return (
    <div
      className="definition"
      data-drop={dropSide}
      draggable={canEdit}
      onDragStart={() => dragged = part}
      onDragEnd={() => dragged = null}
      onDragOver={onDragOver}
      onDragLeave={() => setDropSide(undefined)}
      onDrop={onDrop}
    >
      <button
        type="button"
        className={isInherited ? "row inherited" : "row"}
        title={isInherited ? `From ${baseName(part.file)}` : undefined}
        aria-current={isSelected}
        onClick={(event) => selectByClick(part, event)}
        onDoubleClick={() => enter(part).catch(report)}
        onKeyDown={onKeyDown}
      >
        {severity && <Icon name={severity} />}
        <span className="row-label">{part.label}</span>
        <code className="row-hint">{part.detail}</code>
      </button>
      <span className="entry-buttons">
        {isInherited && isWritable(outline.top) && (
          <SmallButton
            icon="override"
            label={`Override ${part.label}`}
            onClick={() => override(part)}
          />
        )}
        {canEdit && (
          <SmallButton
            icon="rename"
            label={`Rename ${part.label}`}
            onClick={() => renamePart(part)}
          />
        )}
        {canEdit && (
          <SmallButton
            icon="delete"
            label={`Delete ${part.label}`}
            onClick={() => deletePart(part)}
          />
        )}
      </span>
    </div>
  );
}
