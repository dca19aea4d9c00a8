/** Help and messages, in which `backticks` mark code. It is never read as HTML. */
export function Prose({ text }: { text: string }) {
  return (
    <>{text.split(/`([^`]*)`/).map((piece, index) => index % 2 ? <code key={index}>{piece}</code> : piece)}</>
  );
}
