/** The evidence's tabs and commands. */

import "./evidence.css";
import { register } from "../commands/registry.ts";
import { registerDockTab, showDockTab } from "../run/dock.ts";
import { openStatus } from "../state/store.ts";
import { compare, ComparisonTab } from "./ComparisonTab.tsx";
import { WorkingBadge } from "./Progress.tsx";
import { runTests, TestsBadge, TestsTab } from "./TestsTab.tsx";
import { measureUsage, UsageTab } from "./UsageTab.tsx";

const when = "always";
registerDockTab({ name: "tests", label: "Tests", order: 110, when, Component: TestsTab, Badge: TestsBadge });
registerDockTab({
  name: "comparison",
  label: "Is it better?",
  order: 120,
  when,
  Component: ComparisonTab,
  Badge: () => <WorkingBadge kind="comparison" />,
});
registerDockTab({
  name: "usage",
  label: "Usage",
  order: 130,
  when,
  Component: UsageTab,
  Badge: () => <WorkingBadge kind="usage" />,
});

const entry = () => openStatus()?.entry;
const inTab = (tab: string, start: () => Promise<void>) => () => {
  showDockTab(tab);
  return start();
};

register({
  name: "test-this",
  label: "Run the tests of this file",
  keys: ["Mod+Shift+Enter"],
  worksWhileTyping: true,
  isAvailable: () => ["behaviour", "test"].includes(entry()?.kind ?? ""),
  run: inTab("tests", () => runTests(entry()!.file)),
}, {
  name: "test-all",
  label: "Run all the folder's tests",
  run: inTab("tests", () => runTests(null)),
}, {
  name: "compare",
  label: "Is it better? Compare with the saved or committed version",
  isAvailable: () => entry()?.kind === "behaviour" && !entry()!.bundledWith,
  run: inTab("comparison", compare),
}, {
  name: "measure-usage",
  label: "Measure how much each part is used",
  isAvailable: () => entry()?.kind === "behaviour",
  run: inTab("usage", measureUsage),
});
