import type { ReactNode } from "react";
import { Pane } from "../shell/Pane.tsx";
import { usePreferences } from "../state/preferences.ts";
import { Board } from "./board/Board.tsx";
import { DeathCard } from "./board/DeathCard.tsx";
import { MatchBar } from "./board/MatchBar.tsx";
import { useRun } from "./live.ts";

/** The right of the page: the inspector, with the board above it while there is one. */
export function RunColumn({ children: inspector }: { children: ReactNode }) {
  const hasBoard = useRun((state) => state.isRunning && state.about?.has_board !== false);
  const showsInspector = usePreferences((preferences) => preferences.shown.inspector);
  if (!hasBoard && !inspector) return null;
  return (
    <Pane name={hasBoard ? "board" : "inspector"} edge="left">
      {hasBoard && <Board />}
      <MatchBar />
      <DeathCard />
      {showsInspector && inspector}
    </Pane>
  );
}
