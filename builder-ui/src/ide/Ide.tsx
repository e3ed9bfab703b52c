import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type PointerEvent,
} from "react";
import { Results } from "../results/Results";
import type { Mark } from "../session/marks";
import { useSession, type Session } from "../session/session";
import type { Workspace } from "../session/workspace";
import { announce } from "../ui/toasts";
import { useField } from "../values/store";
import { Banners } from "./Banners";
import { EditorPane } from "./EditorPane";
import { Header } from "./Header";
import { Sidebar } from "./Sidebar";

const RESULTS_SHARE = "headwater.results";

/** Leaving an input commits its text. */
function commitTyping(): void {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement)) return;
  input.blur();
  input.focus();
}

function shortcut(session: Session, event: KeyboardEvent): (() => void) | undefined {
  const { target, key, shiftKey } = event;
  if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]"))
    return undefined;
  const typing = target instanceof HTMLInputElement && target.type !== "checkbox" ? target : undefined;
  if (key === "Enter") {
    return () => {
      commitTyping();
      session.test();
    };
  }
  const letter = key.toLowerCase();
  if (letter === "s") {
    return () => {
      commitTyping();
      void session.save();
    };
  }
  // An input undoes its own text, until that has become an edit of the manifest.
  if (typing && !typing.matches('.form [data-committed="true"]:not([data-test-values])')) return undefined;
  if (letter === "y" || (letter === "z" && shiftKey)) return () => session.redo();
  return letter === "z" ? () => session.undo() : undefined;
}

/** Tells of each change from another tab or the disk, unless the user has just chosen it in a conflict. */
function announceOutsideChange(session: Session): void {
  const { document } = session;
  if (!document.outside || session.autosave.status.get().conflict) return;
  announce("The manifest was changed outside this tab.", {
    label: "Show",
    run: () => session.view.update({ mode: "yaml", reveal: { offset: document.outsideOffset } }),
  });
}

function announceOutsidePython(session: Session): void {
  const { document, autosave, status } = session.components;
  if (!document.outside || autosave.status.get().conflict || !status.get().exists || document.file === "")
    return;
  announce("components.py was changed outside this tab.", { label: "Show", run: () => session.showPython() });
}

/** What validation found, and what made the last run fail or put it in doubt. */
function useMarks(session: Session): Mark[] {
  const found = useField(session.validation, "marks");
  const ended = useField(session.runner.status, "ended");
  return useMemo(() => {
    const failures = ended ? [...ended.failures, ...ended.doubts] : [];
    return [
      ...found,
      ...failures.filter(
        ({ spot, python, message }) => (spot ?? python) && !found.some((mark) => mark.message === message),
      ),
    ];
  }, [found, ended]);
}

export function Ide({ workspace }: { workspace: Workspace }) {
  const session = useSession();
  const marks = useMarks(session);
  const panes = useRef<HTMLElement>(null);
  const [share, setShare] = useState(Number(localStorage.getItem(RESULTS_SHARE)) || 44);

  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action = shortcut(session, event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    };
    addEventListener("keydown", listen, true);
    // In the capture phase, this comes before the page looks for unsaved edits.
    addEventListener("beforeunload", commitTyping, true);
    return () => {
      removeEventListener("keydown", listen, true);
      removeEventListener("beforeunload", commitTyping, true);
    };
  }, [session]);

  useEffect(() => session.document.changes.subscribe(() => announceOutsideChange(session)), [session]);
  useEffect(
    () => session.components.document.changes.subscribe(() => announceOutsidePython(session)),
    [session],
  );

  const resize = (wanted: number) => {
    const bounded = Math.round(Math.min(Math.max(wanted, 30), 58) * 10) / 10;
    localStorage.setItem(RESULTS_SHARE, String(bounded));
    setShare(bounded);
  };
  const drag = (event: PointerEvent) => {
    const box = panes.current?.getBoundingClientRect();
    if (box && event.currentTarget.hasPointerCapture(event.pointerId))
      resize(((box.right - event.clientX) / box.width) * 100);
  };

  return (
    <>
      <Header workspace={workspace} />
      <Banners workspace={workspace} />
      <main ref={panes} className="panes" style={{ "--results": `${share}%` } as CSSProperties}>
        <Sidebar marks={marks} />
        <EditorPane marks={marks} />
        <div
          className="splitter"
          role="separator"
          aria-orientation="vertical"
          aria-label="Width of the results"
          aria-valuenow={share}
          tabIndex={0}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={drag}
          onKeyDown={({ key }) => key.startsWith("Arrow") && resize(share + (key === "ArrowLeft" ? 2 : -2))}
        />
        <Results />
      </main>
    </>
  );
}
