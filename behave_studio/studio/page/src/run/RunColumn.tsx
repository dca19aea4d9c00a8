import type { ReactNode } from "react";
import { BenchPanel } from "../bench/BenchPanel.tsx";
import { Pane } from "../shell/Pane.tsx";
import { usePreferences } from "../state/preferences.ts";
import { useStudio } from "../state/store.ts";
import { Board } from "./board/Board.tsx";
import { DeathCard } from "./board/DeathCard.tsx";
import { MatchBar } from "./board/MatchBar.tsx";
import { useRun } from "./live.ts";

/** The right of the page: the inspector, with the board or the bench above it while there is one. */
export function RunColumn({ children: inspector }: { children: ReactNode }) {
  const hasBoard = useRun((state) => state.isRunning && state.about?.has_board !== false);
  const hasBench = useRun((state) => state.about?.kind === "bench");
  const isGame = useRun((state) => state.about?.kind === "game");
  const hasSelection = useStudio((state) => state.selection.length > 0);
  const showsInspector = usePreferences((preferences) => preferences.shown.inspector);
  if (!hasBoard && !hasBench && !isGame && !inspector) return null;
  return (
    <Pane name={hasBoard || hasBench ? "board" : "inspector"} edge="left">
      {hasBoard && <Board />}
      {hasBench && <BenchPanel />}
      <MatchBar />
      <DeathCard />
      {showsInspector && (hasSelection || !hasBench) && inspector}
    </Pane>
  );
}
