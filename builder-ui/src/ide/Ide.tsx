import { useLayoutEffect, useMemo, useRef, useState, type CSSProperties, type PointerEvent } from "react";
import { Results } from "../results/Results";
import type { Mark } from "../session/marks";
import { useSession, type Session } from "../session/session";
import type { Workspace } from "../session/workspace";
import { useField } from "../values/store";
import { Conflict } from "./Conflict";
import { EditorPane } from "./EditorPane";
import { Header } from "./Header";
import { Sidebar } from "./Sidebar";

const RESULTS_SHARE = "headwater.results";

function shortcut(session: Session, event: KeyboardEvent): (() => void) | undefined {
  const { target, key, shiftKey } = event;
  if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]"))
    return undefined;
  const typing = target instanceof HTMLInputElement && target.type !== "checkbox" ? target : undefined;
  if (key === "Enter") {
    return () => {
      // Leaving an input commits its text.
      typing?.blur();
      typing?.focus();
      session.test();
    };
  }
  if (key === "s") return () => void session.autosave.save();
  if (typing) return undefined;
  if (key === "y" || (key.toLowerCase() === "z" && shiftKey)) return () => session.document.redo();
  return key === "z" ? () => session.document.undo() : undefined;
}

/** What validation found, and what made the last run fail or put it in doubt. */
function useMarks(session: Session): Mark[] {
  const found = useField(session.validation, "marks");
  const ended = useField(session.runner.status, "ended");
  return useMemo(() => {
    const failures = ended ? [...ended.failures, ...ended.doubts] : [];
    return [
      ...found,
      ...failures.filter(({ spot, message }) => spot && !found.some((mark) => mark.message === message)),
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
    return () => removeEventListener("keydown", listen, true);
  }, [session]);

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
      <Conflict />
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
