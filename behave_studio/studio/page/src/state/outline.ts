/** A document view, with the look-ups that the page needs. */

import type { DocumentView, KeyPath, Mistake, Part } from "../server/document.ts";

export class Outline {
  readonly #parts = new Map<string, Part>();
  readonly #parents = new Map<Part, Part>();

  /** `text` is what the parts' ranges count in. */
  constructor(readonly view: DocumentView, readonly top: Part, readonly text: string) {
    const add = (part: Part) => {
      this.#parts.set(part.id, part);
      for (const child of part.children) {
        this.#parents.set(child, part);
        add(child);
      }
    };
    add(top);
  }

  get root(): Part | undefined {
    return this.top.children.find((part) => part.role === "node");
  }

  part(id: string | null | undefined): Part | undefined {
    return this.#parts.get(id ?? "");
  }

  parent(part: Part): Part | undefined {
    return this.#parents.get(part);
  }

  /** From the top down, ending with the part itself. */
  lineage(part: Part): Part[] {
    const parent = this.parent(part);
    return parent ? [...this.lineage(parent), part] : [part];
  }

  isInherited(part: Part): boolean {
    return part.file !== this.top.file;
  }

  /** The innermost part that the path leads to or into. A named tree comes before its body. */
  atPath(path: KeyPath, within: Part = this.top): Part {
    if (within.path.length === path.length) return within;
    const child = within.children.find((part) => part.path.every((step, index) => step === path[index]));
    return child ? this.atPath(path, child) : within;
  }

  atOffset(offset: number, within: Part = this.top): Part {
    const child = within.children.find(({ file, range }) =>
      file === this.top.file && range[0] <= offset && offset <= range[1]
    );
    return child ? this.atOffset(offset, child) : within;
  }

  mistakesOf(part: Part, withChildren = false): Mistake[] {
    const own = part.mistakes.flatMap((index) => this.view.mistakes[index] ?? []);
    return withChildren ? [...own, ...part.children.flatMap((child) => this.mistakesOf(child, true))] : own;
  }

  /** Whether it has a canvas of its own. */
  isScope(part: Part): boolean {
    if (part === this.root || part.category === "machine") return true;
    return part.role === "state" || part.kind === "named_tree" || this.#holdsTree(part);
  }

  /** The scope on whose canvas the part stands, if it stands on any. */
  scopeOf(part: Part): Part | undefined {
    const above = this.lineage(part).slice(0, -1).reverse();
    if (part.role === "state" || part.role === "transition") {
      return above.find((each) => each.category === "machine");
    }
    const own = this.isScope(part) && !this.isInherited(part) || part === this.root ? part : undefined;
    return above.find((each) => this.isScope(each)) ?? own;
  }

  #holdsTree(part: Part): boolean {
    return part.role === "transition" && part.children.length > 0;
  }
}
