/** The sign and tone of each status. They are the overlay's. */

import { Icon, type IconName } from "../design/Icon.tsx";
import type { CandidateView, Sign, Verdict } from "./views.ts";

export interface Look {
  icon: IconName;
  tone: string;
}

export const SIGN_LOOKS: Record<Sign, Look> = {
  running: { icon: "running", tone: "warning" },
  success: { icon: "check", tone: "good" },
  fired: { icon: "check", tone: "good" },
  failure: { icon: "close", tone: "error" },
  stopped: { icon: "disable", tone: "error" },
  refused: { icon: "disable", tone: "built-in" },
  halted: { icon: "halted", tone: "info" },
  blocked: { icon: "halted", tone: "info" },
  fault: { icon: "fault", tone: "error" },
  idle: { icon: "idle", tone: "built-in" },
};

export const VERDICT_LOOKS: Record<Verdict, Look> = {
  running: SIGN_LOOKS.running,
  succeeded: SIGN_LOOKS.success,
  fired: { icon: "transition", tone: "good" },
  holds: { icon: "action", tone: "info" },
  halted: SIGN_LOOKS.halted,
  failed: SIGN_LOOKS.failure,
  refused: SIGN_LOOKS.stopped,
  "not reached": SIGN_LOOKS.idle,
  active: { icon: "dot", tone: "warning" },
  left: { icon: "dot", tone: "info" },
};

export const CANDIDATE_LOOKS: Record<CandidateView["verdict"], Look> = {
  chosen: { icon: "check", tone: "warning" },
  outscored: { icon: "idle", tone: "info" },
  refused: SIGN_LOOKS.stopped,
  fault: SIGN_LOOKS.failure,
};

export function StatusSign({ look, label }: { look: Look; label: string }) {
  return (
    <span className="status-sign" data-tone={look.tone} role="img" aria-label={label} title={label}>
      <Icon name={look.icon} />
    </span>
  );
}
