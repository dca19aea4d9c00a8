import { useState } from "react";
import { flushSync } from "react-dom";
import { askForNodeAt } from "../canvas/tree/inserting.tsx";
import { showDialog } from "../design/Dialog.tsx";
import { Icon } from "../design/Icon.tsx";
import { Picker } from "../design/Picker.tsx";
import type { Mistake, Part } from "../server/document.ts";
import type { Outline } from "../state/outline.ts";
import { deletePart, editPart, isWritable, moveEdit, movePart, removeRow, setRow } from "./changes.ts";
import { addEntry } from "./adding.ts";
import { Field, fieldId, PartLink, SmallButton } from "./Field.tsx";
import type { Row, Section } from "./form.ts";
import { renameEntry } from "./rename.ts";

interface Props {
  part: Part;
  outline: Outline;
  section: Section;
  mistakesOf(row: Row): Mistake[];
}

export function FormSection({ part, outline, section, mistakesOf }: Props) {
  /** Ids of rows that were added, though nothing may be written in them yet. */
  const [added, setAdded] = useState<string[]>([]);
  const { title, rows, links, more, help } = section, canEdit = isWritable(part);
  const shown = rows.filter((row) => canEdit ? !row.isOffered || added.includes(row.id) : isFilled(row));
  const offered = canEdit ? rows.filter((row) => !shown.includes(row)) : [];
  if (!canEdit && !shown.length && !links.length) return null;

  function isFilled({ written, field }: Row) {
    return written || part.children.some(({ slot }) => slot === field.key);
  }

  function add(row: Row) {
    if (row.field.control === "node") return askForNodeAt(row.path);
    flushSync(() => setAdded([...added, row.id]));
    document.getElementById(fieldId(row))?.focus();
    if (row.field.control === "flag") setRow(part, row, "true");
  }

  function offerRows() {
    const choices = offered.map((row) => ({
      label: row.label,
      hint: row.field.help.replaceAll("`", ""),
      pick: () => add(row),
    }));
    showDialog("Add a modifier", <Picker prompt="Add a modifier" choices={choices} />);
  }

  function remove(row: Row) {
    setAdded(added.filter((id) => id !== row.id));
    if (isFilled(row)) removeRow(part, row);
  }

  return (
    <section role="group" aria-label={title ? `The ${title}` : undefined}>
      {title && <h3 className="caption" title={help}>{title}</h3>}
      {shown.map((row, index) => (
        <Field key={row.id} part={part} outline={outline} row={row} mistakes={mistakesOf(row)}>
          {row.isEntry && more?.isNamed && (
            <SmallButton
              icon="rename"
              label={`Rename ${row.label}`}
              onClick={() => renameEntry(row, part.slot === "events")}
            />
          )}
          {row.isEntry && (
            <OrderButtons
              name={row.label}
              index={index}
              count={shown.length}
              move={(by) =>
                editPart(part, () => moveEdit(row.path, index + (by > 0 ? 2 : -1)))}
            />
          )}
          {row.isRemovable && (
            <SmallButton
              icon="close"
              label={`Remove ${row.label}`}
              onClick={() => remove(row)}
            />
          )}
        </Field>
      ))}
      {links.map((link, index) => (
        <div key={link.id} className="entry">
          <PartLink part={link} />
          {canEdit && (
            <span className="entry-buttons">
              <OrderButtons
                name={link.label}
                index={index}
                count={links.length}
                move={(by) => movePart(link, by)}
              />
              <SmallButton icon="close" label={`Delete ${link.label}`} onClick={() => deletePart(link)} />
            </span>
          )}
        </div>
      ))}
      {canEdit && more && <AddButton label={more.noun} onClick={() => addEntry(more, help)} />}
      {offered.length > 0 && <AddButton label="modifier" onClick={offerRows} />}
    </section>
  );
}

function AddButton({ label, onClick }: { label: string; onClick(): unknown }) {
  return (
    <button type="button" className="row add" onClick={onClick}>
      <Icon name="plus" />Add {label}
    </button>
  );
}

interface OrderProps {
  name: string;
  index: number;
  count: number;
  move(by: 1 | -1): unknown;
}

function OrderButtons({ name, index, count, move }: OrderProps) {
  return count > 1 && (
    <>
      <SmallButton icon="up" label={`Move ${name} up`} isDisabled={index === 0} onClick={() => move(-1)} />
      <SmallButton
        icon="down"
        label={`Move ${name} down`}
        isDisabled={index === count - 1}
        onClick={() => move(1)}
      />
    </>
  );
}
