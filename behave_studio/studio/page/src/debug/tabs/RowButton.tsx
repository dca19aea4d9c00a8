import { Icon, type IconName } from "../../design/Icon.tsx";

interface Props {
  icon: IconName;
  label: string;
  isOn?: boolean;
  onClick(): void;
}

export function RowButton({ icon, label, isOn, onClick }: Props) {
  return (
    <button
      type="button"
      className="row-button"
      aria-label={label}
      title={label}
      aria-pressed={isOn}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
