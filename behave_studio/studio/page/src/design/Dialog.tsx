/** One modal dialog at a time. The browser traps the focus in it, and gives it back. */

import type { ReactNode } from "react";
import { create } from "zustand";

const useDialog = create<{ shown: { label: string; content: ReactNode } | null }>(() => ({ shown: null }));

export function showDialog(label: string, content: ReactNode): void {
  useDialog.setState({ shown: { label, content } });
}

export function closeDialog(): void {
  document.querySelector("dialog")?.close();
  useDialog.setState({ shown: null });
}

export function DialogHost() {
  const { shown } = useDialog();
  return shown && (
    <dialog
      key={shown.label}
      aria-label={shown.label}
      ref={(dialog) => void (dialog?.open || dialog?.showModal())}
      onCancel={closeDialog}
      onMouseDown={(event) => event.target === event.currentTarget && closeDialog()}
    >
      {shown.content}
    </dialog>
  );
}
