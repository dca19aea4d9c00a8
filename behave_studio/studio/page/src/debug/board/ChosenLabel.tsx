import { Icon } from "../../design/Icon.tsx";
import { useBoardChoice, useChosenMap, useChosenQuery } from "./choice.ts";

/** Names the map or query that lies over the board, since its tab may be shut, and takes it off. */
export function ChosenLabel() {
  const map = useChosenMap(), query = useChosenQuery(), name = (map ?? query)?.name;
  return name && (
    <button
      type="button"
      className="chip chosen-label"
      aria-label={`Take ${name} off the board`}
      title="Take it off the board"
      onClick={(event) => {
        event.preventDefault();
        useBoardChoice.setState({ chosen: null });
      }}
    >
      {name}
      <Icon name="close" />
    </button>
  );
}
