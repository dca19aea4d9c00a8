import { LiveStatus } from "../debug/canvas/LiveStatus.tsx";
import { Icon, partIcon } from "../design/Icon.tsx";
import { report } from "../state/notices.ts";
import { canShowRoot, goBack, showRoot } from "../state/selection.ts";
import { baseName, useStudio } from "../state/store.ts";

/** The jumps that led here, and then the way down to the scope. */
export function Breadcrumbs() {
  const outline = useStudio((state) => state.outline);
  const scope = useStudio((state) => state.outline?.part(state.scope));
  const trail = useStudio((state) => state.trail);
  const lineage = outline && scope ? outline.lineage(scope).filter((part) => outline.isScope(part)) : [];
  const isBesideRoot = useStudio(canShowRoot) && !trail.length &&
    !lineage.some((part) => part === outline?.root);
  return (
    <nav className="breadcrumbs" aria-label="Breadcrumbs">
      {trail.map((place, index) => (
        <button
          type="button"
          key={index}
          title={baseName(place.file)}
          onClick={() => goBack(index).catch(report)}
        >
          <Icon name="undo" />
          <span className="row-label">{place.label || baseName(place.file)}</span>
        </button>
      ))}
      {outline && isBesideRoot && (
        <button type="button" aria-current={!scope} onClick={showRoot}>
          <Icon name="file" />
          <span className="row-label">{outline.top.label}</span>
        </button>
      )}
      {lineage.map((part) => (
        <button
          type="button"
          key={part.id}
          data-tone={partIcon(part)}
          aria-current={part === scope}
          onClick={() => useStudio.setState({ scope: part.id })}
        >
          <Icon name={partIcon(part)} />
          <span className="row-label">{part === outline?.root ? outline.top.label : part.label}</span>
        </button>
      ))}
      {scope && outline?.isInherited(scope) && (
        <span className="row-hint">Inherited from {baseName(scope.file)}</span>
      )}
      <LiveStatus />
    </nav>
  );
}
