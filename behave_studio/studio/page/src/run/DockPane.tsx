import { Problems, ProblemsCount, WorstProblem } from "../problems/Problems.tsx";
import { Pane } from "../shell/Pane.tsx";
import { showPane, usePreferences } from "../state/preferences.ts";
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

/** The tabs below the canvas. A click on the open one shuts the pane. */
export function DockPane() {
  const isRunning = useRun((state) => state.isRunning);
  const isShown = usePreferences((preferences) => preferences.shown.below);
  const { tabs: all, chosen } = useDock();
  const tabs = all.filter(({ when }) => when === "always" || isRunning);
  const open = tabs.find(({ name }) => name === chosen) ?? tabs.find(({ name }) => name === "problems")!;
  return (
    <>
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
      <Pane name="below" edge="top">
        <open.Component key={open.name} />
      </Pane>
    </>
  );
}
