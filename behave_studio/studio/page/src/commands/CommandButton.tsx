import { Icon, type IconName } from "../design/Icon.tsx";
import { runCommand, shortcutOf } from "./registry.ts";

interface Props {
  command: string;
  label: string;
  icon: IconName;
  isPressed?: boolean;
}

/** An icon that runs a command, and shows its key on hover. */
export function CommandButton({ command, label, icon, isPressed }: Props) {
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      aria-pressed={isPressed}
      onPointerEnter={({ currentTarget }) => currentTarget.title = `${label}  ${shortcutOf(command)}`.trim()}
      onClick={() => runCommand(command)}
    >
      <Icon name={icon} />
    </button>
  );
}
