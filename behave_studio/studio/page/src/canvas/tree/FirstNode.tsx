import { Icon } from "../../design/Icon.tsx";
import { askForNode } from "./inserting.tsx";
import { useCanvasInput } from "./useCanvasInput.ts";

/** For a behaviour that has neither a tree nor a machine. */
export function FirstNode() {
  useCanvasInput();
  return (
    <>
      <p>Type a node's name, or drag one here from Nodes.</p>
      <button type="button" className="button primary" onClick={() => askForNode()}>
        <Icon name="plus" />Add a first node
      </button>
    </>
  );
}
