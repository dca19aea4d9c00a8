/** Completion for a text field: a list under it of the names that fit at the cursor. */

import { type KeyboardEvent, useId, useRef, useState } from "react";
import type { Offer } from "../server/requests.ts";
import { reportUnlessOffline } from "../state/notices.ts";
import { matching } from "./Picker.tsx";
import { Prose } from "./Prose.tsx";

/** Gives what may stand between the two texts. */
export type Complete = (before: string, after: string) => Promise<Offer[]>;
type TextField = HTMLInputElement | HTMLTextAreaElement;

const MOST_OFFERS = 50;
const WORD_BEFORE = /[\p{L}\p{N}_]*$/u, WORD_AFTER = /^[\p{L}\p{N}_]*/u;

export function aroundCursor({ value, selectionEnd }: TextField) {
  const head = value.slice(0, selectionEnd!), tail = value.slice(selectionEnd!);
  const typed = WORD_BEFORE.exec(head)![0], rest = WORD_AFTER.exec(tail)![0];
  return { before: head.slice(0, head.length - typed.length), typed, rest, after: tail.slice(rest.length) };
}

/** `onAccept` is given the field's whole new text. */
export function useOffers(complete: Complete | undefined, onAccept?: (text: string) => void) {
  const listId = useId();
  const [offers, setOffers] = useState<Offer[]>([]);
  /** -1 until an arrow is pressed, so that Enter keeps what was typed. */
  const [active, setActive] = useState(-1);
  const asked = useRef<{ field: TextField; place: string; answer: Promise<Offer[]> } | null>(null);

  function close() {
    asked.current = null;
    setOffers([]);
  }

  async function offer(field: TextField, isAsked = false) {
    const { before, typed, after } = aroundCursor(field), place = `${before}\n${after}`;
    if (!complete || !(isAsked || /^\D/.test(typed) || before.endsWith("."))) return close();
    if (asked.current?.place !== place) {
      asked.current = { field, place, answer: complete(before, after) };
      setOffers([]);
    }
    const all = await asked.current.answer.catch((error) => (reportUnlessOffline(error), []));
    if (asked.current?.place !== place) return;
    const now = aroundCursor(field).typed, found = matching(all, now).slice(0, MOST_OFFERS);
    setOffers(found.length === 1 && found[0]!.label === now ? [] : found);
    setActive(isAsked ? 0 : -1);
  }

  function accept({ label }: Offer) {
    const { field } = asked.current!, { before, after } = aroundCursor(field);
    // A file's name has slashes and dots, so some of it may stand before the word.
    const lead = /[^\s,]*$/.exec(before)![0];
    const start = before.length - (label.startsWith(lead) ? lead.length : 0);
    field.setRangeText(label, start, field.value.length - after.length, "end");
    onAccept?.(field.value);
    close();
  }

  /** Whether the key was for the offers. After a name that is already whole, Tab is not. */
  function takeKey(event: KeyboardEvent<TextField>): boolean {
    const { key, currentTarget: field } = event, step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const isTab = key === "Tab" && !event.shiftKey;
    const first = isTab && offers[0]?.label !== aroundCursor(field).typed ? offers[0] : undefined;
    const chosen = isTab || key === "Enter" ? offers[active] ?? first : undefined;
    if (chosen) accept(chosen);
    else if (step && offers.length) {
      setActive((Math.max(active, step > 0 ? -1 : 0) + step + offers.length) % offers.length);
    } else if (complete && key === " " && event.ctrlKey) offer(field, true);
    else if (key === "Escape" && offers.length) close();
    else return (/^(Arrow|Home|End|Tab)/.test(key) && close(), false);
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  const explained = offers[Math.max(active, 0)];
  const list = explained && (
    <div
      className="offers"
      onMouseDown={(event) => event.preventDefault()}
      ref={(list) => void list?.scrollIntoView({ block: "nearest" })}
    >
      <div id={listId} role="listbox" aria-label="Completions" tabIndex={-1}>
        {offers.map((each, index) => (
          <div
            key={index}
            id={`${listId}-${index}`}
            className="row"
            role="option"
            aria-selected={index === active}
            ref={(row) => void (index === active && row?.scrollIntoView({ block: "nearest" }))}
            onClick={() => accept(each)}
          >
            <code className="row-label">{each.label}</code>
            <span className="row-hint">{each === explained && active < 0 ? "Tab" : each.summary}</span>
          </div>
        ))}
      </div>
      <p>
        <Prose text={explained.help || explained.summary} />
      </p>
    </div>
  );
  const aria = explained && {
    "aria-controls": listId,
    "aria-activedescendant": offers[active] && `${listId}-${active}`,
  };
  return { offer, close, takeKey, list, aria };
}
