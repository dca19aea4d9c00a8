/** Turns a decision into marks and badges for the cards. */

import type { Badge, Decoration } from "../../canvas/decorations.ts";
import { SIGN_LOOKS } from "../signs.tsx";
import type { PartStatusView } from "../views.ts";
import type { Shown } from "./shown.ts";

export function decorationsOf({ statuses, placement, breakpoints }: Shown): Map<string, Decoration> {
  const byId = new Map<string, Required<Decoration>>();

  function add(path: string, marks: string[], badges: Badge[]) {
    const id = placement.byPath.get(path)?.id;
    if (!id) return;
    const decoration = byId.get(id) ?? { marks: [], badges: [] };
    const isNew = ({ title }: Badge) => decoration.badges.every((badge) => badge.title !== title);
    byId.set(id, {
      marks: [...decoration.marks, ...marks],
      badges: [...decoration.badges, ...badges.filter(isNew)],
    });
  }

  for (const [path, number] of Object.entries(statuses.breakpoints)) {
    const isOn = breakpoints.find(({ id }) => id === number)?.is_on ?? true;
    add(path, [], [breakpointBadge(isOn)]);
  }
  for (const [path, result] of Object.entries(statuses.forced)) {
    add(path, ["forced"], [{ icon: "lock", text: result, tone: "link", title: `Forced ${result}` }]);
  }
  for (const [path, seconds] of Object.entries(statuses.states)) {
    const text = `${seconds.toFixed(1)} s`;
    add(path, ["active"], [{ icon: "running", text, tone: "warning", title: `Active for ${text}` }]);
  }
  if (statuses.last_transition) add(statuses.last_transition, ["last-transition"], []);
  for (const [path, status] of Object.entries(statuses.parts)) {
    const id = placement.byPath.get(path)?.id;
    if (!id || placement.shownPath(id, statuses) !== path) continue;
    const isEdited = placement.edited.has(id);
    const conditions = isEdited ? [] : status.conditions.map(({ key, holds }) => `${key}-${holds}`);
    add(path, [status.sign, ...conditions], [
      ...signBadges(status),
      ...isEdited ? [EDITED] : valueBadges(status),
    ]);
  }
  return byId;
}

export function breakpointBadge(isOn: boolean): Badge {
  const title = isOn ? "Breakpoint" : "Breakpoint, switched off";
  return { icon: isOn ? "dot" : "ring", tone: "error", title, isLeading: true };
}

const EDITED: Badge = { text: "edited", title: "It ran as it was written before your edit" };

function valueBadges({ conditions, score, reason }: PartStatusView): Badge[] {
  // Of several conditions, the last that was read is the one that settled it.
  const badges: Badge[] = conditions.slice(-1).map(({ holds, read }) => ({
    text: [String(holds), read].filter(Boolean).join(" · "),
    tone: holds ? "good" : "error",
    title: conditions.map(({ key, text, holds, read }) => `${key} ${text} is ${holds}${read && `: ${read}`}`)
      .join("\n"),
  }));
  if (!score) {
    return badges.length || !reason
      ? badges
      : [{ text: reason.replaceAll("`", ""), tone: "info", title: reason }];
  }
  const { text, share, is_chosen } = score;
  return [{ text, fill: share, tone: is_chosen ? "warning" : "built-in", title: `Score ${text}` }, ...badges];
}

function signBadges({ sign, outcome, reason }: PartStatusView): Badge[] {
  // A transition that did not fire is the usual case, and its condition says why.
  if (sign === "idle" || sign === "refused") return [];
  return [{ ...SIGN_LOOKS[sign], title: [outcome, reason].filter(Boolean).join(": ") }];
}
