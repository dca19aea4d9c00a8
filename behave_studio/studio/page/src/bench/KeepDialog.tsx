import { type SyntheticEvent, useState } from "react";
import { closeDialog, showDialog } from "../design/Dialog.tsx";
import { Prose } from "../design/Prose.tsx";
import { capitalised } from "../design/words.ts";
import { request } from "../server/connection.ts";
import { unsavedTexts } from "../state/buffers.ts";
import { report } from "../state/notices.ts";
import { chooseFile } from "../state/selection.ts";
import { baseName } from "../state/store.ts";
import type { KeptScript } from "./records.ts";

const TITLE = "Keep as a test";

export function askToKeep(wasEdited: boolean): void {
  showDialog(TITLE, <KeepForm wasEdited={wasEdited} />);
}

function KeepForm({ wasEdited }: { wasEdited: boolean }) {
  const [name, setName] = useState("");
  const [refusal, setRefusal] = useState("");
  const [kept, setKept] = useState<KeptScript>();
  const [isSent, setSent] = useState(false);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    setSent(true);
    request("keep_bench", { name }).then(setKept, (error) => setRefusal(error.message)).finally(() =>
      setSent(false)
    );
  }

  return kept ? <Kept {...kept} /> : (
    <form className="dialog-form" onSubmit={submit}>
      <h2>{TITLE}</h2>
      <label>
        What does it show?
        <input
          className="input"
          value={name}
          maxLength={200}
          placeholder="flees when it is in danger"
          onChange={(event) => setName(event.target.value)}
        />
      </label>
      {wasEdited && (
        <p>
          The bot was edited on the way, and a test runs it as it is now. To be sure that they agree, choose
          Play again first.
        </p>
      )}
      {refusal && (
        <p role="alert">
          <Prose text={capitalised(refusal)} />
        </p>
      )}
      <footer>
        <button type="button" className="button" onClick={closeDialog}>Cancel</button>
        <button type="submit" className="button primary" disabled={isSent || !name.trim()}>
          Write and run it
        </button>
      </footer>
    </form>
  );
}

function Kept({ file, text, failure }: KeptScript) {
  function open() {
    closeDialog();
    chooseFile(file).catch(report);
  }

  return (
    <div className="dialog-form">
      <h2>{baseName(file)} {failure ? "fails" : "passes"}</h2>
      {failure && (
        <p role="alert">
          <Prose text={failure} />. A test does not repeat edits, forced states or changes to memory.
        </p>
      )}
      {!failure && Object.keys(unsavedTexts()).length > 0 && <p>It ran on your unsaved edits.</p>}
      <pre>{text}</pre>
      <footer>
        <button type="button" className="button" onClick={open}>Open it</button>
        <button type="button" className="button primary" autoFocus onClick={closeDialog}>Done</button>
      </footer>
    </div>
  );
}
