import "./inspector.css";
import "./commands.ts";
import { PartWhy } from "../debug/canvas/PartWhy.tsx";
import { Icon, partIcon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import type { Part, Target } from "../server/document.ts";
import { report } from "../state/notices.ts";
import type { Outline } from "../state/outline.ts";
import { jumpTo, select } from "../state/selection.ts";
import { baseName, openStatus, useStudio } from "../state/store.ts";
import { deletePart, editPart, isWritable, override } from "./changes.ts";
import { FieldHelp, Mistakes, SmallButton } from "./Field.tsx";
import { fieldAbove, formOf, type Row } from "./form.ts";
import { FormSection } from "./FormSection.tsx";
import { canRename, renamePart } from "./rename.ts";
import { TextBox } from "./TextBox.tsx";

/** Shows the selected part, or with none, the file. */
export function Inspector() {
  const outline = useStudio((state) => state.outline);
  const id = useStudio((state) => state.selection.at(-1));
  const isStale = useStudio((state) => state.isStale);
  if (!outline) return null;
  const part = outline.part(id) ?? outline.top;
  return (
    <aside className="inspector" aria-label="Inspector" data-area="inspector" inert={isStale}>
      <Heading part={part} outline={outline} />
      <PartWhy part={part} />
      <PartForm key={part.id} part={part} outline={outline} />
    </aside>
  );
}

function Heading({ part, outline }: { part: Part; outline: Outline }) {
  const parent = outline.parent(part), isListed = part.role === "definition" || part.role === "item";
  return (
    <header data-tone={partIcon(part)}>
      <span className="glyph">
        <Icon name={partIcon(part)} />
      </span>
      <div>
        <h2 title={part.label}>{part.label}</h2>
        <p>
          {(isListed && fieldAbove(part, outline)?.holds?.noun) || part.role}
          {parent?.file === part.file && (
            <>
              {" in "}
              <button type="button" onClick={() => select(parent === outline.top ? [] : [parent])}>
                {parent.label}
              </button>
            </>
          )}
        </p>
      </div>
      {canRename(part) && <SmallButton icon="rename" label="Rename" onClick={() => renamePart(part)} />}
      {isListed && isWritable(part) && (
        <SmallButton
          icon="delete"
          label="Delete"
          onClick={() => deletePart(part)}
        />
      )}
    </header>
  );
}

function PartForm({ part, outline }: { part: Part; outline: Outline }) {
  const isBundled = useStudio((state) => Boolean(openStatus(state)?.entry.bundledWith));
  const sections = formOf(part, outline), canEdit = isWritable(part);
  const help = part.role === "node" && outline.view.palette.find(({ name }) => name === part.kind)?.help;
  const all = outline.mistakesOf(part);
  // A mistake may mark the key, which stands just before its value.
  const mistakesOf = ({ written }: Row) =>
    all.filter(({ range }) =>
      written && range && range[0] <= written.range[1] &&
      (range[0] >= written.range[0] || /^\s*:\s*$/.test(outline.text.slice(range[1], written.range[0])))
    );
  const placed = new Set(sections.flatMap(({ rows }) => rows.flatMap(mistakesOf)));
  return (
    <div className="inspector-form">
      {outline.isInherited(part) && (
        <div className="inherited-note">
          <Origin words="Inherited from" target={part} from={part} />
          {!isBundled && (
            <button type="button" className="button" onClick={() => override(part)}>Override here</button>
          )}
        </div>
      )}
      {help && (
        <p className="inspector-help">
          <Prose text={help} />
        </p>
      )}
      {part.overrides && <Origin words="Overrides" target={part.overrides} from={part} />}
      {part.refersTo && <Origin words="Defined in" target={part.refersTo} from={part} />}
      <Mistakes mistakes={all.filter((mistake) => !placed.has(mistake))} />
      {sections.map((section) => (
        <FormSection
          key={section.title}
          part={part}
          outline={outline}
          section={section}
          mistakesOf={mistakesOf}
        />
      ))}
      {part.role !== "file" && (canEdit || part.comment) && (
        <section>
          <div className="field">
            <label htmlFor="field-comment" className="caption">comment</label>
            <TextBox
              id="field-comment"
              text={part.comment}
              placeholder="Why is this here?"
              isProse
              isReadOnly={!canEdit}
              commit={(text) => editPart(part, ({ path }) => ({ edit: "replace_comment", at: path, text }))}
            />
            <FieldHelp text="Kept in the file as a `#` comment." />
          </div>
        </section>
      )}
    </div>
  );
}

function Origin({ words, target, from }: { words: string; target: Target; from: Part }) {
  return (
    <button type="button" className="origin" onClick={() => jumpTo(target, from).catch(report)}>
      <Icon name="link" />
      <span>{words} {baseName(target.file)}</span>
    </button>
  );
}
