import { Icon } from "../design/Icon.tsx";
import { report } from "../state/notices.ts";
import { baseName } from "../state/store.ts";
import { showPlace } from "./places.ts";
import type { ShadedBot, Shading } from "./records.ts";
import { type ShadingKind, showShading, useShadingKind } from "./shading.ts";
import { capitalised, plural } from "../design/words.ts";

const ICONS = { node: "action", state: "state", transition: "transition", query: "search" } as const;

export function ShadingSwitch({ kind }: { kind: ShadingKind }) {
  const isOn = useShadingKind((shown) => shown === kind);
  return (
    <label className="job-switch">
      <input type="checkbox" checked={isOn} onChange={() => showShading(isOn ? null : kind)} />
      Shade the canvas
    </label>
  );
}

export function ReachCounts({ bot }: { bot: ShadedBot }) {
  return (
    <div className="reach-counts">
      {Object.entries(bot.counts).map(([kind, [reached, total]]) =>
        total > 0 && (
          <label key={kind}>
            <span>{capitalised(plural(kind))}</span>
            <progress max={total} value={reached} />
            <b>{reached} of {total}</b>
          </label>
        )
      )}
    </div>
  );
}

/** The outermost parts that were never reached. A click selects one. */
export function Gaps({ bot, shading }: { bot: ShadedBot; shading: Shading }) {
  return bot.gaps.map(({ label, place }, index) => (
    <button
      key={index}
      type="button"
      className="row"
      data-tone="warning"
      onClick={() => showPlace(place, shading.texts).catch(report)}
    >
      <Icon name={ICONS[place.role]} />
      <code className="row-label">{label}</code>
      <span className="row-hint">{baseName(place.file)}:{place.line}</span>
    </button>
  ));
}
