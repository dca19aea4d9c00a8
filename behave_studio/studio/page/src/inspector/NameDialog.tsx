import { type FormEvent, useEffect, useState } from "react";
import { closeDialog, showDialog } from "../design/Dialog.tsx";
import { matching } from "../design/Picker.tsx";
import { Prose } from "../design/Prose.tsx";
import type { Edit, EditResult, Offer } from "../server/requests.ts";
import { applyEdit } from "../state/edits.ts";
import { reportUnlessOffline } from "../state/notices.ts";

interface Question {
  title: string;
  /** Of the field, if it asks for something other than a name. */
  label?: string;
  verb: string;
  help: string;
  old?: string;
  offers?: Promise<Offer[]>;
  keepsSelection: boolean;
  edit(name: string): Edit;
  done?(result: EditResult, name: string): void;
}

const MOST_OFFERS = 24;

/** Asks for a name and makes an edit with it. A refusal is shown in the dialog, which stays open. */
export function askForName(question: Question): void {
  showDialog(question.title, <NameForm {...question} />);
}

function NameForm({ title, label, verb, help, old = "", offers, keepsSelection, edit, done }: Question) {
  const [name, setName] = useState(old);
  const [refusal, setRefusal] = useState("");
  const [isBusy, setBusy] = useState(false);
  const [known, setKnown] = useState<Offer[]>([]);
  useEffect(() => void offers?.then(setKnown, reportUnlessOffline), [offers]);

  async function submit(chosen: string, event?: FormEvent) {
    event?.preventDefault();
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
    <form className="dialog-form name-form" onSubmit={(event) => submit(name.trim(), event)}>
      <h2>{title}</h2>
      <label>
        {label ?? (old ? "New name" : "Name")}
        <input
          className="input"
          value={name}
          spellCheck={false}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => (setName(target.value), setRefusal(""))}
        />
      </label>
      {known.length > 0 && (
        <div className="name-offers">
          {matching(known, name).slice(0, MOST_OFFERS).map(({ label, help }) => (
            <button
              type="button"
              key={label}
              className="button"
              title={help}
              onClick={() => submit(label)}
            >
              <code>{label}</code>
            </button>
          ))}
        </div>
      )}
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
