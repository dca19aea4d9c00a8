import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import { report } from "../state/notices.ts";
import { showMistake } from "../state/selection.ts";
import { baseName } from "../state/store.ts";
import { debug, useView } from "./live.ts";
import type { NoticeView } from "./views.ts";

const MOST_NOTICES = 3, MOST_MISTAKES = 3;
const ICONS = { error: "error", warning: "warning", info: "built-in", success: "check" } as const;
const OFFERS: Record<string, string> = {
  reset_stale_memory: "Reset",
  save_param_in_own_file: "Make the file",
};

/** The debugger's notices, which the debugger also takes away. */
export function RunNotices() {
  const notices = useView<NoticeView[]>({ view: "notices" }, 10) ?? [];
  return (
    <div className="run-notices" role="log" aria-label="The debugger's notices">
      {notices.slice(0, MOST_NOTICES).map((notice) => <RunNotice key={notice.id} notice={notice} />)}
    </div>
  );
}

function RunNotice({ notice }: { notice: NoticeView }) {
  const { id, level, title, text, diagnostics, offer, offer_arguments } = notice;
  return (
    <div data-tone={level === "success" ? "good" : level}>
      <Icon name={ICONS[level]} />
      <div>
        <h3>{title}</h3>
        <Prose text={text} />
        {diagnostics.slice(0, MOST_MISTAKES).map((found, index) => (
          <button
            key={index}
            type="button"
            className="run-mistake"
            onClick={() => showMistake(found).catch(report)}
          >
            <u>{baseName(found.file)}:{found.line}</u> <Prose text={found.message} />
          </button>
        ))}
        {offer && (
          <button
            type="button"
            className="button"
            onClick={() => debug({ command: offer, ...offer_arguments })}
          >
            {OFFERS[offer] ?? "Do so"}
          </button>
        )}
      </div>
      <button
        type="button"
        className="icon-button"
        aria-label="Dismiss"
        onClick={() => debug({ command: "dismiss_notice", notice: id })}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}
