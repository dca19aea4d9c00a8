import { useEffect, useState } from "react";
import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import type { MatchChoices, MatchSetup } from "../server/requests.ts";
import { baseName, useStudio } from "../state/store.ts";
import { choicesFor, setupFor, useRounds, useSetups } from "./contest.ts";
import type { ContestKind } from "./records.ts";
import { capitalised, counted, withoutSuffix } from "../design/words.ts";

const ROUNDS = [4, 10, 20, 50, 100, 200, 400, 1000];

export function ContestChoices({ kind }: { kind: ContestKind }) {
  const rounds = useRounds((all) => all[kind]);
  const { file, files } = useStudio();
  const [choices, setChoices] = useState<MatchChoices | string>("");
  useEffect(() => {
    let isWanted = true;
    choicesFor(file!).catch((error) => error.message).then((found) => isWanted && setChoices(found));
    return () => void (isWanted = false);
  }, [file, files]);
  if (typeof choices === "string") {
    return (
      <span className="job-refusal">
        <Prose text={capitalised(choices)} />
      </span>
    );
  }
  return (
    <>
      <select
        className="input"
        aria-label="Rounds"
        value={rounds}
        onChange={(event) => useRounds.setState({ [kind]: Number(event.target.value) })}
      >
        {ROUNDS.map((count) => <option key={count} value={count}>{counted(count, "round")}</option>)}
      </select>
      <Opponents bot={file!} choices={choices} />
    </>
  );
}

function Opponents({ bot, choices }: { bot: string; choices: MatchChoices }) {
  useSetups((setups) => setups[bot]);
  const setup = setupFor(bot, choices), [own, ...others] = setup.seats;
  const change = (changes: Partial<MatchSetup>) => useSetups.setState({ [bot]: { ...setup, ...changes } });

  /** With no file, the seat is taken away. */
  function seat(index: number, file: string) {
    const seats = file ? [{ file, preset: null, team: others[index]?.team ?? null }] : [];
    change({ seats: [own!, ...others.toSpliced(index, 1, ...seats)] });
  }

  return (
    <>
      <span>against</span>
      {others.map(({ file, preset, team }, index) => (
        <select
          key={index}
          className="input"
          aria-label={`Opponent ${index + 1}`}
          value={file}
          onChange={(event) => seat(index, event.target.value)}
        >
          {choices.bots.map((each) => (
            <option key={each} value={each}>
              {stem(each)}
              {each === file && `${preset ? `@${preset}` : ""}${team && team === own!.team ? " (ally)" : ""}`}
            </option>
          ))}
          {!choices.hasRoles && others.length > 1 && <option value="">(nobody)</option>}
        </select>
      ))}
      {!choices.hasRoles && others.length < choices.opponents.length && (
        <button
          type="button"
          className="icon-button"
          aria-label="Add an opponent"
          title="Add an opponent"
          onClick={() => seat(others.length, choices.opponents[others.length]!)}
        >
          <Icon name="plus" />
        </button>
      )}
      {choices.levels.length > 0 && (
        <select
          className="input"
          aria-label="Level"
          value={setup.level ?? ""}
          onChange={(event) => change({ level: event.target.value || null })}
        >
          <option value="">usual level</option>
          {choices.levels.map((each) => <option key={each} value={each}>{stem(each)}</option>)}
        </select>
      )}
      {setup.rules && (
        <button
          type="button"
          className="chip"
          title="Go back to the usual rules"
          onClick={() => change({ rules: null })}
        >
          {stem(setup.rules)} rules<Icon name="close" />
        </button>
      )}
      <label title="Another seed gives other rounds">
        seed<input
          className="input contest-seed"
          type="number"
          min={0}
          placeholder="0"
          value={setup.seed ?? ""}
          onChange={({ target }) => change({ seed: target.value ? target.valueAsNumber : null })}
        />
      </label>
    </>
  );
}

function stem(file: string): string {
  return withoutSuffix(baseName(file));
}
