import { X, type LucideIcon } from "lucide-react";
import {
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from "react";
import { createPortal } from "react-dom";
import { Button, IconButton, Labelled, useTask } from "./controls";

interface DialogProps {
  title: string;
  wide?: boolean;
  /** The main button's label. The dialog closes when `onSubmit` has succeeded, and shows why if it has not. */
  submit?: string;
  danger?: boolean;
  onSubmit?: () => unknown;
  actions?: ReactNode;
  /** The label of the button that closes it, if there is nothing to cancel. */
  dismiss?: string;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({
  title,
  wide,
  submit,
  danger,
  onSubmit,
  actions,
  dismiss,
  onClose,
  children,
}: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { busy, run, failure } = useTask();
  const close = () => dialog.current?.close();
  useEffect(() => {
    dialog.current?.showModal();
    const first = dialog.current?.querySelector<HTMLInputElement>("input, textarea");
    first?.focus();
    first?.select();
  }, []);
  return createPortal(
    <dialog ref={dialog} className={wide ? "wide" : ""} aria-label={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          run(async () => {
            await onSubmit?.();
            close();
          });
        }}
      >
        <header>
          <h2>{title}</h2>
          <IconButton icon={X} label="Close" onClick={close} />
        </header>
        <div className="dialog-body stack">
          {children}
          {failure}
        </div>
        <footer>
          <Button onClick={close}>{dismiss ?? "Cancel"}</Button>
          {actions}
          {submit && (
            <Button type="submit" look={danger ? "danger" : "primary"} busy={busy}>
              {submit}
            </Button>
          )}
        </footer>
      </form>
    </dialog>,
    document.body,
  );
}

interface NameDialogProps {
  title: string;
  submit: string;
  initial: string;
  hint?: string;
  wide?: boolean;
  onSubmit: (name: string) => unknown;
  onClose: () => void;
  children?: ReactNode | ((name: string) => ReactNode);
}

export function NameDialog({ initial, hint, onSubmit, children, ...dialog }: NameDialogProps) {
  const [name, setName] = useState(initial);
  return (
    <Dialog {...dialog} onSubmit={() => onSubmit(name.trim())}>
      <Labelled label="Name" hint={hint}>
        {(id) => (
          <input
            id={id}
            required
            pattern=".*\S.*"
            autoComplete="off"
            spellCheck={false}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
      </Labelled>
      {typeof children === "function" ? children(name.trim()) : children}
    </Dialog>
  );
}

interface PopoverProps {
  label: string;
  className?: string;
  trigger: ReactNode;
  children: ReactNode;
}

/** A button with a panel beneath it. The panel closes on Escape, on a click outside and when an item is chosen. */
export function Popover({ label, className = "icon-button", trigger, children }: PopoverProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!open || !button.current || !panel.current) return;
    const { left, right, top, bottom } = button.current.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = panel.current;
    style.left = `${Math.max(8, left + width > innerWidth - 8 ? right - width : left)}px`;
    style.top = `${Math.max(8, bottom + height > innerHeight - 12 ? top - height - 4 : bottom + 4)}px`;
    panel.current.querySelector<HTMLElement>("button:enabled, input")?.focus();
  }, [open]);
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>(".menu-item:enabled")];
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step === 0 || items.length === 0) return;
    event.preventDefault();
    items.at((items.findIndex((item) => item === event.target) + step) % items.length)?.focus();
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        className={className}
        popoverTarget={id}
        aria-label={label}
        title={label}
      >
        {trigger}
      </button>
      <div
        ref={panel}
        id={id}
        popover="auto"
        className="popover"
        onToggle={(event) => setOpen(event.newState === "open")}
        onKeyDown={onKeyDown}
      >
        {open && children}
      </div>
    </>
  );
}

export function MenuItem({
  icon: Icon,
  danger,
  onClick,
  children,
}: {
  icon?: LucideIcon;
  danger?: boolean;
  onClick: () => void;
  children: ReactNode;
}) {
  return (
    <button
      type="button"
      className={`menu-item ${danger ? "danger" : ""}`}
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onClick();
      }}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
