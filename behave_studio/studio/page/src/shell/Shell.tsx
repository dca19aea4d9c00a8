import "./shell.css";
import { useLayoutEffect } from "react";
import { Canvas } from "../canvas/Canvas.tsx";
import { Question } from "../canvas/machine/Question.tsx";
import { DragLayer } from "../canvas/tree/drag/DragLayer.tsx";
import { ContextMenuHost } from "../commands/ContextMenu.tsx";
import { DialogHost } from "../design/Dialog.tsx";
import { Inspector } from "../inspector/Inspector.tsx";
import { DockPane } from "../run/DockPane.tsx";
import { RunColumn } from "../run/RunColumn.tsx";
import { RunNotices } from "../run/RunNotices.tsx";
import { TimePane } from "../run/time/TimePane.tsx";
import { Sidebar } from "../sidebar/Sidebar.tsx";
import { usePreferences } from "../state/preferences.ts";
import { openStatus, useStudio } from "../state/store.ts";
import { TextPane } from "../text/TextPane.tsx";
import { Banners } from "./Banners.tsx";
import { Notices } from "./Notices.tsx";
import { Pane } from "./Pane.tsx";
import { TopBar } from "./TopBar.tsx";

export function Shell() {
  const theme = usePreferences((preferences) => preferences.theme);
  const isTextOnly = useStudio((state) => (openStatus(state)?.entry.kind ?? "behaviour") !== "behaviour");
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  return (
    <div className="shell">
      <TopBar />
      <div className="across">
        <Pane name="sidebar" edge="right">
          <Sidebar />
        </Pane>
        <main>
          <Banners />
          <div className="across">
            {isTextOnly ? <TextPane /> : (
              <>
                <Canvas />
                <Pane name="text" edge="left">
                  <TextPane />
                </Pane>
              </>
            )}
          </div>
          <TimePane />
          <DockPane />
        </main>
        <RunColumn>{!isTextOnly && <Inspector />}</RunColumn>
      </div>
      <RunNotices />
      <Notices />
      <DragLayer />
      <Question />
      <ContextMenuHost />
      <DialogHost />
    </div>
  );
}
