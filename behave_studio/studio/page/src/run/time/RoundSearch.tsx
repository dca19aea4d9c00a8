import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { Icon } from "../../design/Icon.tsx";
import { debug, run, useView } from "../live.ts";
import type { SearchView } from "../views.ts";

export const useSearch = () => useView<SearchView | null>({ view: "search" }, 5);

/** Enter searches the followed agent's round. After that it goes to the next match, or with Shift the last. */
export function RoundSearch() {
  const search = useSearch();
  const [text, setText] = useState("");
  const goesToFirst = useRef(false);
  useEffect(() => void (search && setText(search.text)), [search?.text]);
  useEffect(() => {
    if (!goesToFirst.current || search?.progress !== null) return;
    goesToFirst.current = false;
    if (search.matches.length) go("next_match");
  }, [search]);

  function start(wanted: string) {
    goesToFirst.current = wanted !== "";
    debug({ command: "search", agent: run().agent, text: wanted });
  }

  function onKeyDown({ key, shiftKey }: KeyboardEvent) {
    if (key === "Escape") change("");
    if (key !== "Enter") return;
    if (search?.text === text.trim() && search.agent === run().agent) {
      go(shiftKey ? "previous_match" : "next_match");
    } else start(text.trim());
  }

  function change(typed: string) {
    setText(typed);
    if (!typed && search) start("");
  }

  return (
    <div className="round-search" role="search">
      <Icon name="search" />
      <input
        aria-label="Find in this round"
        placeholder="Find a state, node or condition"
        spellCheck={false}
        value={text}
        onChange={({ target }) => change(target.value)}
        onKeyDown={onKeyDown}
      />
      {search && (
        <>
          <output title={search.fault} data-fault={search.fault !== ""}>{countOf(search)}</output>
          <button type="button" aria-label="Previous match" onClick={() => go("previous_match")}>
            <Icon name="back" />
          </button>
          <button type="button" aria-label="Next match" onClick={() => go("next_match")}>
            <Icon name="chevron" />
          </button>
        </>
      )}
    </div>
  );
}

const go = (command: "next_match" | "previous_match") => debug({ command });

function countOf({ matches, current, progress, fault }: SearchView): string {
  if (progress !== null) return `${Math.round(progress * 100)}%`;
  if (!matches.length) return fault ? "Fault" : "None";
  return current === null ? `${matches.length} found` : `${current + 1} of ${matches.length}`;
}
