import { type KeyboardEvent, useEffect, useLayoutEffect, useRef, useState } from "react";
import { focusCanvas } from "../canvas/focus.ts";
import { matches } from "../commands/keys.ts";
import { runCommand } from "../commands/registry.ts";
import { aroundCursor, type Complete, useOffers } from "../design/useOffers.tsx";

interface Props {
  id: string;
  text: string;
  placeholder?: string;
  isProse?: boolean;
  isReadOnly: boolean;
  isInvalid?: boolean;
  commit(text: string): Promise<unknown>;
  complete?: Complete;
  onDraft?(text: string | null): void;
  onRename?(word: string): void;
}

const FILE_KEYS = { "Mod+s": "file.save", "Mod+Shift+s": "file.saveAll" };
const HISTORY_KEYS = { "Mod+z": "undo", "Mod+Shift+z": "redo", "Mod+y": "redo" };

function commandFor(keys: Record<string, string>, event: KeyboardEvent): string | undefined {
  return Object.entries(keys).find(([key]) => matches(key, event.nativeEvent))?.[1];
}

/** Grows with its text. Enter or leaving it makes the edit, and Escape drops what was typed. */
export function TextBox(props: Props) {
  const { text } = props, complete = props.isProse ? undefined : props.complete;
  const box = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState<string | null>(null);
  const offers = useOffers(complete, type);
  const unsent = useRef<(() => Promise<unknown>) | null>(null);
  const sent = useRef<Promise<unknown>>(null);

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

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    const { key, currentTarget: area } = event;
    const command = commandFor(unsent.current ? FILE_KEYS : { ...FILE_KEYS, ...HISTORY_KEYS }, event);
    if (event.nativeEvent.isComposing || props.isReadOnly || offers.takeKey(event)) return;
    if (key === "ArrowDown" && !area.value) offers.offer(area, true);
    else if (key === "Enter") finish();
    else if (key === "Escape") cancel();
    else if (key === "F2" && props.onRename) {
      const { typed, rest } = aroundCursor(area);
      finish().then(() => props.onRename?.(typed + rest));
    } else if (command) finish().then(() => runCommand(command));
    else return;
    event.preventDefault();
  }

  async function finish() {
    offers.close();
    await (sent.current = unsent.current?.() ?? sent.current);
  }

  function cancel() {
    if (!unsent.current) return focusCanvas();
    unsent.current = null;
    setDraft(null);
  }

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
        {...offers.aria}
        onChange={({ target }) => (type(target.value), offers.offer(target))}
        onKeyDown={onKeyDown}
        onBlur={finish}
      />
      {offers.list}
    </div>
  );
}
