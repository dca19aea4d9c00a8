import { type KeyboardEvent, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { matches } from "../commands/keys.ts";
import { runCommand } from "../commands/registry.ts";
import { matching } from "../design/Picker.tsx";
import { Prose } from "../design/Prose.tsx";
import type { Offer } from "../server/requests.ts";
import { reportUnlessOffline } from "../state/notices.ts";

interface Props {
  id: string;
  text: string;
  placeholder?: string;
  isProse?: boolean;
  isReadOnly: boolean;
  isInvalid?: boolean;
  commit(text: string): Promise<unknown>;
  /** What may stand between the two texts. */
  complete?(before: string, after: string): Promise<Offer[]>;
  onDraft?(text: string | null): void;
  onRename?(word: string): void;
}

const MOST_OFFERS = 50;
const WORD_BEFORE = /[\p{L}\p{N}_]*$/u, WORD_AFTER = /^[\p{L}\p{N}_]*/u;
const FILE_KEYS = { "Mod+s": "file.save", "Mod+Shift+s": "file.saveAll" };
const HISTORY_KEYS = { "Mod+z": "undo", "Mod+Shift+z": "redo", "Mod+y": "redo" };

function around({ value, selectionEnd }: HTMLTextAreaElement) {
  const head = value.slice(0, selectionEnd), tail = value.slice(selectionEnd);
  const typed = WORD_BEFORE.exec(head)![0], rest = WORD_AFTER.exec(tail)![0];
  return { before: head.slice(0, head.length - typed.length), typed, rest, after: tail.slice(rest.length) };
}

function commandFor(keys: Record<string, string>, event: KeyboardEvent): string | undefined {
  return Object.entries(keys).find(([key]) => matches(key, event.nativeEvent))?.[1];
}

/** Grows with its text. Enter or leaving it makes the edit, and Escape drops what was typed. */
export function TextBox(props: Props) {
  const { text, complete } = props;
  const box = useRef<HTMLTextAreaElement>(null), listId = useId();
  const [draft, setDraft] = useState<string | null>(null);
  const [offers, setOffers] = useState<Offer[]>([]);
  /** -1 until an arrow is pressed, so that Enter keeps what was typed. */
  const [active, setActive] = useState(-1);
  const unsent = useRef<(() => Promise<unknown>) | null>(null);
  const sent = useRef<Promise<unknown>>(null);
  const asked = useRef<{ place: string; answer: Promise<Offer[]> } | null>(null);

  useEffect(() => () => void unsent.current?.(), []);
  useEffect(() => props.onDraft?.(draft), [draft]);
  useLayoutEffect(() => void (box.current!.parentElement!.dataset.text = draft ?? text));

  function type(typed: string) {
    setDraft(typed);
    unsent.current = async () => {
      unsent.current = null;
      await props.commit(typed.trim());
      if (!unsent.current) setDraft(null);
    };
  }

  function closeOffers() {
    asked.current = null;
    setOffers([]);
  }

  async function offer(isAsked: boolean) {
    const { before, typed, after } = around(box.current!), place = `${before}\n${after}`;
    if (!complete || props.isProse || !(isAsked || /^\D/.test(typed) || before.endsWith("."))) {
      return closeOffers();
    }
    if (asked.current?.place !== place) asked.current = { place, answer: complete(before, after) };
    const all = await asked.current.answer.catch((error) => (reportUnlessOffline(error), []));
    if (asked.current?.place !== place || !box.current) return;
    const now = around(box.current).typed, found = matching(all, now).slice(0, MOST_OFFERS);
    setOffers(found.length === 1 && found[0]!.label === now ? [] : found);
    setActive(isAsked ? 0 : -1);
  }

  function accept({ label }: Offer) {
    const area = box.current!, { before, after } = around(area);
    // A file's name has slashes and dots, so some of it may stand before the word.
    const lead = /[^\s,]*$/.exec(before)![0],
      start = before.length - (label.startsWith(lead) ? lead.length : 0);
    area.setRangeText(label, start, area.value.length - after.length, "end");
    type(area.value);
    closeOffers();
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event, step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const command = commandFor(unsent.current ? FILE_KEYS : { ...FILE_KEYS, ...HISTORY_KEYS }, event);
    const chosen =
      offers[key === "Tab" && !event.shiftKey ? Math.max(active, 0) : key === "Enter" ? active : -1];
    if (event.nativeEvent.isComposing || props.isReadOnly) return;
    if (chosen) accept(chosen);
    else if (step && offers.length) {
      setActive((Math.max(active, step > 0 ? -1 : 0) + step + offers.length) % offers.length);
    } else if ((key === " " && event.ctrlKey) || (key === "ArrowDown" && !box.current!.value)) offer(true);
    else if (key === "Enter") finish();
    else if (key === "Escape") cancel();
    else if (key === "F2" && props.onRename) {
      const { typed, rest } = around(box.current!);
      finish().then(() => props.onRename?.(typed + rest));
    } else if (command) finish().then(() => runCommand(command));
    else return void (/^(Arrow|Home|End)/.test(key) && closeOffers());
    event.preventDefault();
  }

  async function finish() {
    closeOffers();
    await (sent.current = unsent.current?.() ?? sent.current);
  }

  function cancel() {
    if (offers.length) return closeOffers();
    if (!unsent.current) return document.querySelector<HTMLElement>('[data-area="canvas"]')?.focus();
    unsent.current = null;
    setDraft(null);
  }

  const explained = offers[Math.max(active, 0)];
  return (
    <div className={props.isProse ? "text-box prose" : "text-box"}>
      <textarea
        ref={box}
        id={props.id}
        rows={1}
        value={draft ?? text}
        placeholder={props.placeholder}
        readOnly={props.isReadOnly}
        spellCheck={props.isProse ?? false}
        autoCapitalize="off"
        aria-invalid={props.isInvalid}
        aria-describedby={`${props.id}-notes`}
        aria-autocomplete={complete && "list"}
        aria-controls={explained && listId}
        aria-activedescendant={offers[active] && `${listId}-${active}`}
        onChange={({ target }) => (type(target.value), offer(false))}
        onKeyDown={onKeyDown}
        onBlur={finish}
      />
      {explained && (
        <div
          className="offers"
          onMouseDown={(event) => event.preventDefault()}
          ref={(list) => list?.scrollIntoView({ block: "nearest" })}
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
      )}
    </div>
  );
}
