import { useStudio } from "../state/store.ts";

/** Warns that a report is of an earlier text than the open one. */
export function EditedSince({ texts = {} }: { texts?: Record<string, string> }) {
  const isEdited = useStudio(({ outline }) =>
    outline && (texts[outline.top.file] ?? outline.text) !== outline.text
  );
  return isEdited && (
    <span
      className="count job-stale"
      data-tone="warning"
      title="These results are of the text before your latest edits"
    >
      edited since
    </span>
  );
}
