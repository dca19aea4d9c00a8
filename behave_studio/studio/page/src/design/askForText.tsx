import { type FormEvent, useState } from "react";
import { closeDialog, showDialog } from "./Dialog.tsx";
import { Prose } from "./Prose.tsx";

interface Question {
  title: string;
  label: string;
  help: string;
  start: string;
  /** On the button that submits. */
  verb: string;
  answer(text: string): unknown;
}

/** A dialog for one line of text. */
export function askForText(question: Question): void {
  showDialog(question.title, <TextForm {...question} />);
}

function TextForm({ title, label, help, start, verb, answer }: Question) {
  const [text, setText] = useState(start);
  function submit(event: FormEvent) {
    event.preventDefault();
    closeDialog();
    answer(text.trim());
  }
  return (
    <form className="dialog-form" onSubmit={submit}>
      <h2>{title}</h2>
      <label>
        {label}
        <input
          className="input"
          spellCheck={false}
          value={text}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setText(target.value)}
        />
      </label>
      <p className="quiet" style={{ padding: 0 }}>
        <Prose text={help} />
      </p>
      <footer>
        <button type="button" className="button" onClick={closeDialog}>Cancel</button>
        <button type="submit" className="button primary">{verb}</button>
      </footer>
    </form>
  );
}
