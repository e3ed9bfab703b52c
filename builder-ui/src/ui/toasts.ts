import { Store } from "../values/store";
import { messageOf } from "../values/words";

export interface ToastAction {
  label: string;
  run: () => unknown;
}

export interface Toast {
  message: string;
  tone: "success" | "info" | "error";
  action?: ToastAction;
}

export const toasts = new Store<{ shown: readonly Toast[] }>({ shown: [] });

export function dismiss(toast: Toast): void {
  toasts.update({ shown: toasts.get().shown.filter((other) => other !== toast) });
}

export function show(toast: Toast): void {
  toasts.update({
    shown: [
      ...toasts
        .get()
        .shown.filter(({ message }) => message !== toast.message)
        .slice(-2),
      toast,
    ],
  });
  setTimeout(() => dismiss(toast), toast.tone === "success" && !toast.action ? 3000 : 8000);
}

export function toast(message: string, action?: ToastAction): void {
  show({ message, tone: "success", action });
}

/** Tells of something that the user did not do here. */
export function announce(message: string, action?: ToastAction): void {
  show({ message, tone: "info", action });
}

/** Runs an action, and shows why if it fails. Returns whether it worked. */
export function attempt(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

export function toastError(error: unknown): void {
  show({ message: messageOf(error), tone: "error" });
}
