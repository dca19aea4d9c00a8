import { type SyntheticEvent, useState } from "react";
import { closeDialog, showDialog } from "../design/Dialog.tsx";
import { Prose } from "../design/Prose.tsx";
import { request } from "../server/connection.ts";
import type { NewFileKind } from "../server/requests.ts";
import { sendDrafts } from "../state/drafts.ts";
import { chooseFile } from "../state/selection.ts";
import { listFiles } from "../state/startUp.ts";
import { baseName, studio } from "../state/store.ts";

const TITLES = { starter: "New behaviour", extend: "Extend this behaviour", copy: "Copy this file" };

export function askForNewFile(how: NewFileKind): void {
  showDialog(TITLES[how], <NewFileForm how={how} />);
}

/** `source` is a host for a starter, and otherwise the file to start from. */
export async function createFile(name: string, how: NewFileKind, source = studio().file): Promise<void> {
  await sendDrafts();
  await chooseFile(await request("create", { name, how, source }));
  await listFiles();
}

export function freeName(how: NewFileKind): string {
  const { file, files } = studio();
  const [stem, ...suffixes] = (how === "starter" ? "bot.yaml" : baseName(file ?? "")).split(".");
  for (let number = 1;; number++) {
    const name = [`my-${stem}${number > 1 ? `-${number}` : ""}`, ...suffixes].join(".");
    if (!files.some((entry) => !entry.bundledWith && entry.name === name)) return name;
  }
}

function NewFileForm({ how }: { how: NewFileKind }) {
  const { hosts, outline } = studio();
  const [name, setName] = useState(() => freeName(how));
  const [host, setHost] = useState(outline?.view.host ?? hosts[0] ?? "");
  const [refusal, setRefusal] = useState("");

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    createFile(name, how, how === "starter" ? host : undefined)
      .then(closeDialog, (error) => setRefusal(error.message));
  }

  return (
    <form className="dialog-form" onSubmit={submit}>
      <h2>{TITLES[how]}</h2>
      <label>
        File name
        <input
          className="input"
          value={name}
          onChange={(event) => setName(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </label>
      {how === "starter" && hosts.length > 1 && (
        <label>
          Game
          <select className="input" value={host} onChange={(event) => setHost(event.target.value)}>
            {hosts.map((each) => <option key={each}>{each}</option>)}
          </select>
        </label>
      )}
      {refusal && (
        <p role="alert">
          <Prose text={refusal} />
        </p>
      )}
      <footer>
        <button type="button" className="button" onClick={closeDialog}>Cancel</button>
        <button type="submit" className="button primary">Create</button>
      </footer>
    </form>
  );
}
