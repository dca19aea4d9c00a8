import type { Mistake, Part } from "../server/document.ts";
import { useStudio } from "../state/store.ts";
import { useMarks } from "./decorations.ts";

/** The attributes that show a part as selected, disabled, mistaken or marked, and by which tests find it. */
export function usePartLook(part: Part, mistakes: Mistake[]) {
  const isSelected = useStudio((state) => state.selection.includes(part.id));
  const worst = mistakes.find(({ severity }) => severity === "error") ?? mistakes[0];
  return {
    "data-path": part.path.join("/"),
    "data-marks": useMarks(part.id),
    "data-selected": isSelected,
    "data-disabled": part.isDisabled,
    "data-mistake": worst?.severity,
    title: worst ? `${worst.message}\n${worst.help}`.trim() : part.comment || undefined,
  };
}
