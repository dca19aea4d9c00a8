import { debug, useRun, useView } from "../../run/live.ts";
import { type BreakpointView, type MemoryView, useAgentView } from "../views.ts";
import { RowButton } from "./RowButton.tsx";
import { textOf, ValueBox } from "./ValueBox.tsx";

export function Memory() {
  const keys = useAgentView<MemoryView[]>({ view: "memory" });
  const breakpoints = useView<BreakpointView[]>({ view: "breakpoints" }, 2);
  const agent = useRun((state) => state.agent);
  const file = useRun(({ about, agent }) => about?.files[agent!]);
  const whyReadOnly = useRun(({ status }) => status?.why_read_only);
  if (!keys) return null;
  if (!keys.length) return <p className="quiet">This bot has no memory.</p>;
  return (
    <div className="debug-tab" role="tabpanel" aria-label="Memory">
      <div className="variables">
        {keys.map(({ name, value, in_file, description, accepts, is_editable, is_shared }) => {
          const point = breakpoints?.find((each) =>
            each.kind === "memory" && each.file === file && each.target === name
          );
          const isChanged = textOf(value) !== textOf(in_file);
          return (
            <div key={name} className="variable memory-key" data-changed={isChanged}>
              <RowButton
                icon={point?.is_on ? "dot" : "ring"}
                label={`Break when ${name} changes`}
                isOn={!!point}
                onClick={() =>
                  debug(
                    point
                      ? { command: "remove_breakpoint", breakpoint: point.id }
                      : { command: "break_on_memory", agent, name },
                  )}
              />
              <span className="row-label" title={`${name}: ${accepts}\n${description}`.trim()}>
                {name} {is_shared && <small>shared</small>}
              </span>
              <ValueBox
                label={name}
                text={textOf(value)}
                isDisabled={!is_editable || !!whyReadOnly}
                onEnter={(value) => debug({ command: "set_memory", agent, name, value })}
              />
              {isChanged && !whyReadOnly && (
                <RowButton
                  icon="undo"
                  label={`Reset ${name} to ${textOf(in_file)}`}
                  onClick={() => debug({ command: "revert_memory", agent, name })}
                />
              )}
            </div>
          );
        })}
      </div>
      {whyReadOnly && <p className="quiet">{whyReadOnly}</p>}
    </div>
  );
}
