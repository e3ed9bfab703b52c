import { X } from "lucide-react";
import { useStore } from "../values/store";
import { Button, IconButton, TONES } from "./controls";
import { dismiss, toasts, type Toast } from "./toasts";

function ToastView({ toast }: { toast: Toast }) {
  const { message, tone, action } = toast;
  const Icon = TONES[tone];
  return (
    <div className={`toast ${tone}`}>
      <Icon />
      <span>{message}</span>
      {action && (
        <Button
          small
          onClick={() => {
            dismiss(toast);
            return action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
    </div>
  );
}

export function ToastList() {
  return (
    <div className="toasts" aria-live="polite">
      {useStore(toasts).shown.map((toast) => (
        <ToastView key={toast.message} toast={toast} />
      ))}
    </div>
  );
}
