import { CommandButton } from "../commands/CommandButton.tsx";
import { register } from "../commands/registry.ts";
import { Problems, ProblemsCount, WorstProblem } from "../problems/Problems.tsx";
import { Pane } from "../shell/Pane.tsx";
import { resizePane, showPane, usePreferences } from "../state/preferences.ts";
import { registerDockTab, showDockTab, useDock } from "./dock.ts";
import { useRun } from "./live.ts";

registerDockTab({
  name: "problems",
  label: "Problems",
  order: 100,
  when: "always",
  Component: Problems,
  Badge: ProblemsCount,
});

/** Shares of the window's height. */
const LOW = 0.24, TALL = 0.52;
const isTallDock = (height: number) => height > innerHeight * (LOW + TALL) / 2;

register({
  name: "pane.tallDock",
  label: "Make the tabs below taller or lower",
  run() {
    resizePane("below", innerHeight * (isTallDock(usePreferences.getState().sizes.below) ? LOW : TALL));
    showPane("below", true);
  },
});

/** The tabs below the canvas. A click on the open one shuts the pane. */
export function DockPane() {
  const isRunning = useRun((state) => state.isRunning);
  const isShown = usePreferences((preferences) => preferences.shown.below);
  const isTall = usePreferences(({ sizes }) => isTallDock(sizes.below));
  const { tabs: all, chosen } = useDock();
  const tabs = all.filter(({ when }) => when === "always" || isRunning);
  const open = tabs.find(({ name }) => name === chosen) ?? tabs.find(({ name }) => name === "problems")!;
  return (
    <>
      <div className="dock-bar">
        <div className="tabs below-tabs" role="tablist">
          {tabs.map(({ name, label, Badge }) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-selected={isShown && name === open.name}
              onClick={() => isShown && name === open.name ? showPane("below", false) : showDockTab(name)}
            >
              {label}
              {Badge && <Badge />}
            </button>
          ))}
          {!(isShown && open.name === "problems") && <WorstProblem />}
        </div>
        {isShown && (
          <CommandButton
            command="pane.tallDock"
            label={isTall ? "Make the tabs lower" : "Make the tabs taller"}
            icon={isTall ? "down" : "up"}
          />
        )}
      </div>
      <Pane name="below" edge="top">
        <open.Component key={open.name} />
      </Pane>
    </>
  );
}
