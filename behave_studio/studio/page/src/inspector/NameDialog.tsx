import { type FormEvent, useState } from "react";
import { closeDialog, showDialog } from "../design/Dialog.tsx";
import { Prose } from "../design/Prose.tsx";
import { type Complete, useOffers } from "../design/useOffers.tsx";
import type { Edit, EditResult } from "../server/requests.ts";
import { applyEdit } from "../state/edits.ts";

interface Question {
  title: string;
  /** Of the field, if it asks for something other than a name. */
  label?: string;
  verb: string;
  help: string;
  old?: string;
  placeholder?: string;
  complete?: Complete;
  keepsSelection: boolean;
  edit(name: string): Edit;
  done?(result: EditResult, name: string): void;
}

/** Asks for a name and makes an edit with it. A refusal is shown in the dialog, which stays open. */
export function askForName(question: Question): void {
  showDialog(question.title, <NameForm {...question} />);
}

function NameForm(question: Question) {
  const { title, label, verb, help, old = "", placeholder, complete, keepsSelection, edit, done } = question;
  const [name, setName] = useState(old);
  const [refusal, setRefusal] = useState("");
  const [isBusy, setBusy] = useState(false);
  const offers = useOffers(complete, setName);

  async function submit(event: FormEvent) {
    const chosen = name.trim();
    event.preventDefault();
    offers.close();
    setBusy(true);
    const result = await applyEdit(() => edit(chosen), {
      keepsSelection,
      onRefusal: (error) => setRefusal(error.message),
    });
    setBusy(false);
    if (!result) return;
    closeDialog();
    done?.(result, chosen);
  }

  return (
    <form className="dialog-form name-form" onSubmit={submit}>
      <h2>{title}</h2>
      <label>
        {label ?? (old ? "New name" : "Name")}
        <input
          className="input"
          value={name}
          placeholder={placeholder}
          {...offers.aria}
          onKeyDown={offers.takeKey}
          onBlur={offers.close}
          spellCheck={false}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => (setName(target.value), setRefusal(""), offers.offer(target))}
        />
        {offers.list}
      </label>
      <p className="inspector-help" hidden={!refusal && !help} role={refusal ? "alert" : undefined}>
        <Prose text={refusal || help} />
      </p>
      <footer>
        <button type="button" className="button" onClick={closeDialog}>Cancel</button>
        <button type="submit" className="button primary" disabled={isBusy || !name.trim()}>{verb}</button>
      </footer>
    </form>
  );
}
