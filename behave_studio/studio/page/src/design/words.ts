/** Counts, shares and names, as the page writes them. */

const PLURALS: Record<string, string> = { query: "queries" };

export function plural(noun: string): string {
  return PLURALS[noun] ?? `${noun}s`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural(noun)}`;
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

export function signed(number: number, digits = 0): string {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) ? `${number > 0 ? "+" : "−"}${size}` : size;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function withoutSuffix(file: string): string {
  return file.replace(/\.ya?ml$/i, "");
}
