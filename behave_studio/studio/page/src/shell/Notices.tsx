import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import { dismiss, useNotices } from "../state/notices.ts";

export function Notices() {
  const { notices } = useNotices();
  return (
    <div className="notices" role="log" aria-label="Notices">
      {notices.map((notice) => (
        <div key={notice.text}>
          <Icon name={notice.tone === "error" ? "error" : "check"} />
          <p>
            <Prose text={notice.text} />
          </p>
          <button type="button" className="icon-button" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <Icon name="close" />
          </button>
        </div>
      ))}
    </div>
  );
}
