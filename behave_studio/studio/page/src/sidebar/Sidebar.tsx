import "./sidebar.css";
import { useState } from "react";
import { Palette } from "../palette/Palette.tsx";
import { Definitions } from "./Definitions.tsx";
import { FileList } from "./FileList.tsx";

const TABS = { Files: FileList, Names: Definitions, Nodes: Palette };

export function Sidebar() {
  const [chosen, choose] = useState<keyof typeof TABS>("Files");
  const Content = TABS[chosen];
  return (
    <>
      <div className="tabs" role="tablist">
        {(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => (
          <button
            type="button"
            key={name}
            role="tab"
            aria-selected={name === chosen}
            onClick={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <nav className="sidebar" aria-label={chosen} data-area="sidebar">
        <Content />
      </nav>
    </>
  );
}
