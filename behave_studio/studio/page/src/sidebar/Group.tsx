import type { ReactNode } from "react";
import { Icon } from "../design/Icon.tsx";

interface Props {
  title: string;
  isOpen: boolean;
  isHeading?: boolean;
  children: ReactNode;
}

export function Group({ title, isOpen, isHeading, children }: Props) {
  return (
    <details className={isHeading ? "group" : "group nested"} open={isOpen}>
      <summary className="row">
        <Icon name="chevron" />
        <span className={isHeading ? "row-label caption" : "row-label"}>{title}</span>
      </summary>
      <div>{children}</div>
    </details>
  );
}
