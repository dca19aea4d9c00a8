import "./inspector.css";
import { Icon, partIcon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import type { Part, Target } from "../server/document.ts";
import { report } from "../state/notices.ts";
import { jumpTo } from "../state/selection.ts";
import { baseName, useStudio } from "../state/store.ts";
import { fieldsOf } from "./fields.ts";

/** Shows the selected part, or with none, the file. */
export function Inspector() {
  const outline = useStudio((state) => state.outline);
  const id = useStudio((state) => state.selection.at(-1));
  if (!outline) return null;
  const part = outline.part(id) ?? outline.top;
  const fields = fieldsOf(part, outline.view);
  const help = part.role === "node" && outline.view.palette.find(({ name }) => name === part.kind)?.help;
  return (
    <aside className="inspector" aria-label="Inspector" data-area="inspector">
      <header data-tone={partIcon(part)}>
        <span className="glyph">
          <Icon name={partIcon(part)} />
        </span>
        <h2>{part.label}</h2>
        <span className="caption">{part.role === "definition" ? part.slot : part.role}</span>
      </header>
      {help && (
        <p className="inspector-help">
          <Prose text={help} />
        </p>
      )}
      {part.comment && <p className="inspector-comment">{part.comment}</p>}
      {outline.mistakesOf(part).slice(0, 5).map((mistake, index) => (
        <p key={index} className="inspector-mistake" data-tone={mistake.severity}>
          <Prose text={[mistake.message, mistake.help].filter(Boolean).join(": ")} />
        </p>
      ))}
      <dl>
        {part.values.map(({ key, text, group }) => (
          <div
            key={`${group} ${key}`}
            title={fields.find((field) => field.key === key)?.help}
          >
            <dt>{key || "value"}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {outline.isInherited(part) && <Origin words="Inherited from" target={part} from={part} />}
      {part.overrides && <Origin words="Overrides" target={part.overrides} from={part} />}
      {part.refersTo && <Origin words="Defined in" target={part.refersTo} from={part} />}
    </aside>
  );
}

function Origin({ words, target, from }: { words: string; target: Target; from: Part }) {
  return (
    <button
      type="button"
      className="row"
      data-tone="link"
      onClick={() => jumpTo(target, from).catch(report)}
    >
      <Icon name="link" />
      <span className="row-label">{words} {baseName(target.file)}</span>
    </button>
  );
}
