import "./badges.css";
import type { CSSProperties } from "react";
import { Icon } from "../design/Icon.tsx";
import { useBadges } from "./decorations.ts";

/** A part's badges, along the top edge of the positioned element that they are put in. */
export function Badges({ id, style }: { id: string; style?: CSSProperties }) {
  const badges = useBadges(id);
  return !!badges?.length && (
    <div className="badges" style={style}>
      {badges.map(({ text, icon, tone, title, fill, isLeading }, index) => (
        <span
          key={index}
          className="badge"
          role="img"
          aria-label={title}
          title={title}
          data-tone={tone ?? "built-in"}
          data-bar={fill !== undefined}
          data-leading={isLeading}
          style={fill === undefined ? undefined : { "--fill": `${100 * fill}%` } as CSSProperties}
        >
          {icon && <Icon name={icon} />}
          {text && <span>{text}</span>}
        </span>
      ))}
    </div>
  );
}
