import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert, type LucideIcon } from "lucide-react";
import {
  useId,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from "react";
import { flushSync } from "react-dom";
import { messageOf } from "../values/words";
import { toastError } from "./toasts";

type PressProps = Omit<ComponentProps<"button">, "onClick"> & {
  /** If it returns a promise, the button is busy until that settles, and a failure is shown. */
  onClick?: (event: MouseEvent<HTMLButtonElement>) => unknown;
};

function usePress(onClick: PressProps["onClick"]) {
  const [pending, setPending] = useState(false);
  const press = (event: MouseEvent<HTMLButtonElement>) => {
    const result = onClick?.(event);
    if (!(result instanceof Promise)) return;
    flushSync(() => setPending(true));
    void result.catch(toastError).finally(() => setPending(false));
  };
  return { pending, press };
}

type ButtonProps = PressProps & {
  icon?: LucideIcon;
  look?: "primary" | "quiet" | "danger";
  small?: boolean;
  busy?: boolean;
};

export function Button({ icon: Icon, look, small, busy, onClick, children, ...rest }: ButtonProps) {
  const { pending, press } = usePress(onClick);
  return (
    <button
      type="button"
      className={`button ${look ?? ""} ${small ? "small" : ""}`}
      {...rest}
      disabled={rest.disabled || busy || pending}
      onClick={press}
    >
      {busy || pending ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  onClick,
  ...rest
}: PressProps & { icon: LucideIcon; label: string }) {
  const { pending, press } = usePress(onClick);
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      title={label}
      {...rest}
      disabled={rest.disabled || pending}
      onClick={press}
    >
      {pending ? <Spinner /> : <Icon />}
    </button>
  );
}

export function Spinner() {
  return <LoaderCircle className="spin" />;
}

export const TONES = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export function Notice({
  tone,
  actions,
  children,
}: {
  tone: keyof typeof TONES;
  actions?: ReactNode;
  children: ReactNode;
}) {
  const Icon = TONES[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      <Icon />
      <div className="notice-text">{children}</div>
      {actions && <div className="notice-actions">{actions}</div>}
    </div>
  );
}

export function Empty({
  icon: Icon,
  title,
  actions,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="empty">
      <div className="empty-icon">{Icon ? <Icon /> : <Spinner />}</div>
      <h3>{title}</h3>
      {children && <p>{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

interface TabsProps<Key> {
  label: string;
  look?: "tabs" | "segments";
  tabs: readonly { key: Key; label: string; badge?: number | string }[];
  chosen: Key;
  onChoose: (key: Key) => void;
}

export function Tabs<Key extends string>({ label, look = "tabs", tabs, chosen, onChoose }: TabsProps<Key>) {
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
    const index = (tabs.findIndex(({ key }) => key === chosen) + step + tabs.length) % tabs.length;
    const next = tabs[index];
    if (step === 0 || !next) return;
    onChoose(next.key);
    event.currentTarget.querySelectorAll("button")[index]?.focus();
  };
  return (
    <div className={look} role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(({ key, label, badge }) => (
        <button
          key={key}
          type="button"
          role="tab"
          aria-selected={key === chosen}
          tabIndex={key === chosen ? 0 : -1}
          onClick={() => onChoose(key)}
        >
          {label}
          {badge ? (
            <span className={badge === "!" ? "chip warning" : "count"}>{badge.toLocaleString("en")}</span>
          ) : null}
        </button>
      ))}
    </div>
  );
}

export function Labelled({
  label,
  hint,
  children,
}: {
  label: ReactNode;
  hint?: ReactNode;
  children: (id: string) => ReactNode;
}) {
  const id = useId();
  return (
    <div className="field">
      <div className="field-head">
        <label htmlFor={id}>{label}</label>
      </div>
      {children(id)}
      {hint && <p className="hint">{hint}</p>}
    </div>
  );
}

/** A labelled field for pasted text of several lines, which must not be left empty. */
export function CodeArea({
  label,
  hint,
  onChange,
  ...rest
}: Omit<ComponentProps<"textarea">, "onChange"> & {
  label: string;
  hint?: string;
  onChange: (text: string) => void;
}) {
  return (
    <Labelled label={label} hint={hint}>
      {(id) => (
        <textarea
          id={id}
          className="code"
          rows={6}
          required
          spellCheck={false}
          {...rest}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Labelled>
  );
}

export function Checkbox({
  label,
  checked,
  onChange,
}: {
  label: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

/** An input whose text counts only once the user leaves it or presses Enter. */
export function CommitInput({
  value,
  onCommit,
  ...rest
}: ComponentProps<"input"> & { value: string; onCommit: (text: string) => void | Promise<void> }) {
  const [draft, setDraft] = useState<string>();
  const commit = () => {
    const pending = draft !== undefined && draft !== value ? onCommit(draft) : undefined;
    const settle = () => setDraft((current) => (current === draft ? undefined : current));
    if (pending) void pending.finally(settle);
    else settle();
  };
  return (
    <input
      spellCheck={false}
      autoComplete="off"
      {...rest}
      value={draft ?? value}
      data-committed={draft === undefined}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={({ key }) =>
        key === "Enter" ? commit() : key === "Escape" ? setDraft(undefined) : undefined
      }
    />
  );
}

/** Runs what a user asked for, once at a time, and keeps whether it is under way and why it failed. */
export function useTask() {
  const [{ busy, error }, setStatus] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const running = useRef(false);
  const run = (task: () => unknown) => {
    if (running.current) return;
    running.current = true;
    setStatus({ busy: true });
    void new Promise((resolve) => resolve(task()))
      .then(
        () => setStatus({ busy: false }),
        (failure: unknown) => setStatus({ busy: false, error: messageOf(failure) }),
      )
      .finally(() => (running.current = false));
  };
  return { busy, run, failure: error !== undefined && <Notice tone="error">{error}</Notice> };
}
