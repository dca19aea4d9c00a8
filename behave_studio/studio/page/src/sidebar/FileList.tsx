import { runCommand } from "../commands/registry.ts";
import { fileIcon, Icon } from "../design/Icon.tsx";
import type { FileEntry } from "../server/requests.ts";
import { report } from "../state/notices.ts";
import { chooseFile } from "../state/selection.ts";
import { withoutSuffix } from "../design/words.ts";
import { baseName, useStudio } from "../state/store.ts";
import { Group } from "./Group.tsx";

export function FileList() {
  const files = useStudio((state) => state.files);
  const folder = useStudio((state) => state.folder);
  const open = useStudio((state) => state.file);
  const bundled = Map.groupBy(files.filter((entry) => entry.bundledWith), (entry) => entry.bundledWith);
  return (
    <>
      <Group title={baseName(folder)} isOpen isHeading>
        <Folder files={files.filter((entry) => !entry.bundledWith)} depth={0} />
        <button type="button" className="row add" onClick={() => runCommand("file.new")}>
          <Icon name="plus" />New behaviour
        </button>
      </Group>
      {[...bundled].map(([host, entries]) => (
        <Group
          key={host}
          title={`Bundled: ${host}`}
          isOpen={entries.some(({ file }) => file === open)}
          isHeading
        >
          <Folder files={entries} depth={0} />
        </Group>
      ))}
    </>
  );
}

function Folder({ files, depth }: { files: FileEntry[]; depth: number }) {
  const open = useStudio((state) => state.file);
  const isHere = (entry: FileEntry) => entry.name.split("/").length === depth + 1;
  const below = Map.groupBy(
    files.filter((entry) => !isHere(entry)),
    (entry) => entry.name.split("/")[depth]!,
  );
  return (
    <>
      {files.filter(isHere).map((entry) => <FileRow key={entry.file} entry={entry} />)}
      {[...below].map(([name, inside]) => (
        <Group
          key={name}
          title={name}
          isOpen={inside.some(({ file }) => file === open)}
        >
          <Folder files={inside} depth={depth + 1} />
        </Group>
      ))}
    </>
  );
}

function FileRow({ entry: { file, name, kind } }: { entry: FileEntry }) {
  const isOpen = useStudio((state) => state.file === file);
  const status = useStudio((state) => state.statuses[file]);
  return (
    <button
      type="button"
      className="row"
      title={name}
      aria-current={isOpen}
      onClick={() => chooseFile(file).catch(report)}
    >
      <Icon name={status?.outside ? "warning" : fileIcon(kind)} />
      <span className="row-label">{withoutSuffix(baseName(name))}</span>
      {status?.isUnsaved && <span className="unsaved" role="img" aria-label="unsaved" />}
    </button>
  );
}
