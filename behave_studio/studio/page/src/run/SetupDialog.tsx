import { type SyntheticEvent, useEffect, useState } from "react";
import { closeDialog, showDialog } from "../design/Dialog.tsx";
import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import { withoutSuffix } from "../design/words.ts";
import { request } from "../server/connection.ts";
import type { MatchChoices, MatchSetup, SeatChoice } from "../server/requests.ts";
import { sendDrafts } from "../state/drafts.ts";
import { baseName, studio } from "../state/store.ts";
import { botToRun, plainSetup, rememberedSetup, runSetup, seatOf } from "./starting.ts";

const MOST_SEATS = 8;

export async function askForSetup(): Promise<void> {
  const file = botToRun()!;
  await sendDrafts();
  const choices = await request("match_choices", { file });
  const setup = rememberedSetup(file) ?? plainSetup([file, ...choices.opponents]);
  showDialog("Set up a match", <SetupForm choices={choices} first={setup} />);
}

function SetupForm({ choices, first }: { choices: MatchChoices; first: MatchSetup }) {
  const [setup, setSetup] = useState(first);
  const [refusal, setRefusal] = useState("");
  const { seats } = setup, setSeats = (seats: SeatChoice[]) => setSetup({ ...setup, seats });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    runSetup(setup).then(closeDialog, (error) => setRefusal(error.message));
  }

  return (
    <form className="dialog-form match-setup" onSubmit={submit}>
      <h2>Set up a match</h2>
      <div className="seats">
        {["Bot", "Preset", "Team", ""].map((title) => <span key={title} className="caption">{title}</span>)}
        {seats.map((seat, index) => (
          <Seat
            key={index}
            seat={seat}
            number={index + 1}
            bots={[...new Set([...choices.bots, seat.file])]}
            teams={Math.max(seats.length, seat.team ?? 0)}
            onChange={(changed) => setSeats(seats.with(index, changed))}
            onRemove={index && !choices.hasRoles ? () => setSeats(seats.toSpliced(index, 1)) : undefined}
          />
        ))}
      </div>
      {!choices.hasRoles && seats.length < MOST_SEATS && (
        <button
          type="button"
          className="row add"
          onClick={() => setSeats([...seats, seatOf(seats.at(-1)!.file)])}
        >
          <Icon name="plus" />Add a bot
        </button>
      )}
      <div className="stage">
        <label>
          Level
          <select
            className="input"
            value={setup.level ?? ""}
            onChange={({ target }) => setSetup({ ...setup, level: target.value || null })}
          >
            <option value="">The usual one</option>
            <FileOptions files={choices.levels} />
          </select>
        </label>
        <label>
          Rules
          <select
            className="input"
            value={setup.rules ?? ""}
            onChange={({ target }) => setSetup({ ...setup, rules: target.value || null })}
          >
            <option value="">The usual ones</option>
            <FileOptions files={choices.rules} />
          </select>
        </label>
        <label>
          Seed
          <input
            className="input"
            type="number"
            min={0}
            max={Number.MAX_SAFE_INTEGER}
            placeholder="New each time"
            value={setup.seed ?? ""}
            onChange={({ target }) =>
              setSetup({ ...setup, seed: target.value ? target.valueAsNumber : null })}
          />
        </label>
      </div>
      {refusal && (
        <p role="alert">
          <Prose text={refusal} />
        </p>
      )}
      <footer>
        <button type="button" className="button" onClick={closeDialog}>Cancel</button>
        <button type="submit" className="button primary">Start</button>
      </footer>
    </form>
  );
}

interface SeatProps {
  seat: SeatChoice;
  number: number;
  bots: string[];
  teams: number;
  onChange(seat: SeatChoice): void;
  onRemove: (() => void) | undefined;
}

function Seat({ seat, number, bots, teams, onChange, onRemove }: SeatProps) {
  const [known, setKnown] = useState<Record<string, string[]>>({});
  useEffect(() => {
    // A file with mistakes has none to offer. Starting the match says what is wrong with it.
    request("presets", { file: seat.file }).catch(() => [])
      .then((presets) => setKnown((known) => ({ ...known, [seat.file]: presets })));
  }, [seat.file]);
  const presets = [...new Set([...known[seat.file] ?? [], ...seat.preset ? [seat.preset] : []])];
  return (
    <>
      <select
        className="input"
        aria-label={`Bot ${number}`}
        value={seat.file}
        onChange={({ target }) => onChange({ ...seat, file: target.value, preset: null })}
      >
        <FileOptions files={bots} />
      </select>
      <select
        className="input"
        aria-label={`Preset ${number}`}
        disabled={!presets.length}
        value={seat.preset ?? ""}
        onChange={({ target }) => onChange({ ...seat, preset: target.value || null })}
      >
        <option value="">None</option>
        {presets.map((preset) => <option key={preset}>{preset}</option>)}
      </select>
      <select
        className="input"
        aria-label={`Team ${number}`}
        value={seat.team ?? ""}
        onChange={({ target }) => onChange({ ...seat, team: Number(target.value) || null })}
      >
        <option value="">Alone</option>
        {Array.from(
          { length: teams },
          (_, index) => <option key={index} value={index + 1}>Team {index + 1}</option>,
        )}
      </select>
      {onRemove
        ? (
          <button
            type="button"
            className="icon-button"
            aria-label={`Remove bot ${number}`}
            onClick={onRemove}
          >
            <Icon name="close" />
          </button>
        )
        : <span />}
    </>
  );
}

function FileOptions({ files }: { files: string[] }) {
  const entries = studio().files.filter(({ file }) => files.includes(file));
  // The folder is the heading, since a closed list has room only for the file's name.
  const groups = Map.groupBy(
    entries,
    ({ name, bundledWith }) =>
      bundledWith ? "Bundled" : name.split("/").slice(0, -1).join("/") || baseName(studio().folder),
  );
  return [...groups].map(([title, inside]) => (
    <optgroup key={title} label={title}>
      {inside.map(({ file, name }) => <option key={file} value={file}>{withoutSuffix(baseName(name))}
      </option>)}
    </optgroup>
  ));
}
