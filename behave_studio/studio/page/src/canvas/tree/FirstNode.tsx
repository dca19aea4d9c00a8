import { Icon } from "../../design/Icon.tsx";
import { useStudio } from "../../state/store.ts";
import { askForNode } from "./inserting.tsx";
import { useCanvasInput } from "./useCanvasInput.ts";

/** For a behaviour that has neither a tree nor a machine. */
export function FirstNode() {
  useCanvasInput();
  const isStale = useStudio((state) => state.isStale);
  if (isStale) return <p>The text cannot be read yet. Problems, below, says why.</p>;
  return (
    <>
      <p>Type a node's name, or drag one here from Nodes.</p>
      <button type="button" className="button primary" onClick={() => askForNode()}>
        <Icon name="plus" />Add a first node
      </button>
    </>
  );
}
