import { ChevronRight, Code, Link2, Split, TriangleAlert } from "lucide-react";
import { useContext, useState, type ReactNode } from "react";
import { FindingText, QuickFixes, SeverityIcon } from "../ide/Finding";
import type { Path } from "../manifest/manifest";
import { unshare } from "../manifest/operations";
import { MenuItem, Popover } from "../ui/overlays";
import { someOf } from "../values/words";
import { SharingContext, startsWith, useForm, worstMark, type FieldProps } from "./form";

/** The findings about the values at some paths. */
export function Marks({ paths }: { paths: readonly Path[] }) {
  const { manifest, marks, unwritten } = useForm();
  const nodes =
    marks.size === 0
      ? []
      : paths.flatMap((path) => [manifest.placeAt(path)?.slot.value, manifest.nodeAt(path)]);
  const missing = unwritten.filter(({ unwritten: field = [] }) =>
    paths.some((path) => path.length === field.length && startsWith(field, path)),
  );
  return [...new Set(nodes)]
    .flatMap((node) => (node && marks.get(node)) ?? [])
    .concat(missing)
    .map((mark, index) => (
      <p key={index} className={`mark ${mark.severity}`}>
        <SeverityIcon severity={mark.severity} />
        <FindingText mark={mark} />
        <QuickFixes mark={mark} />
      </p>
    ));
}

function Shared({ path, label, users }: { path: Path; label: string; users: readonly string[] }) {
  const { session } = useForm();
  const trigger = (
    <>
      <Link2 /> {users.length} streams
    </>
  );
  return (
    <Popover
      label={`${label} is shared by ${users.length} streams`}
      className="chip shared"
      trigger={trigger}
    >
      <p className="popover-text">An edit here changes {someOf(users, 12)}.</p>
      <MenuItem icon={Split} onClick={() => session.edit(unshare(path))}>
        Give this stream its own copy
      </MenuItem>
      <MenuItem icon={Code} onClick={() => session.showYaml(path)}>
        Show the definition
      </MenuItem>
    </Popover>
  );
}

/** A description such as "The token." only repeats the label above it. */
const RESTATEMENT = /^The [\w']+( \w+)?\.$/;

interface FrameProps extends FieldProps {
  children: ReactNode;
  /** The fields of the chosen component, which follow its hint. */
  nested?: ReactNode;
  /** Whether the value is only a pointer to something that has a form of its own. */
  pointer?: boolean;
}

/** A control with its label, hint, errors and last value, and a note if other streams share it. */
export function Frame({ path, shape, label, hint, required, bare, pointer, nested, children }: FrameProps) {
  const { manifest, lastValues } = useForm();
  const announced = useContext(SharingContext);
  const node = manifest.nodeAt(path);
  const users = pointer ? [] : manifest.usersOf(node);
  const last = node?.kind === "scalar" && /\{[{%]/.test(node.text) ? lastValues.get(node) : undefined;
  const shared = users.length > announced && <Shared path={path} label={label} users={users} />;
  const help = (hint ?? shape.description)?.replace(RESTATEMENT, "");
  return (
    <div className="field" role="group" aria-label={bare ? undefined : label}>
      {(!bare || shared) && (
        <div className="field-head">
          {!bare && <span className="label">{label}</span>}
          {!bare && required && <span className="required">required</span>}
          {shape["x-headwater-extension"] && (
            <span className="chip" title="Airbyte's own runtime does not know this field.">
              Headwater only
            </span>
          )}
          {shared}
        </div>
      )}
      {children}
      {last !== undefined && (
        <p className="last-value" title={last}>
          <span>Last read</span> <code>{last}</code>
        </p>
      )}
      {!pointer && <Marks paths={[path, [...path, "type"]]} />}
      {!bare && help && <p className="hint">{help}</p>}
      <SharingContext value={Math.max(announced, users.length)}>{nested}</SharingContext>
    </div>
  );
}

/** Fields that are seldom needed. They unfold by themselves when one has an error. */
export function More({
  label = "More options",
  paths,
  children,
}: {
  label?: string;
  paths: readonly Path[];
  children: ReactNode;
}) {
  const form = useForm();
  const [open, setOpen] = useState(false);
  const severity = worstMark(form, paths);
  if (!open && severity === "error") setOpen(true);
  const set = paths.filter((path) => form.manifest.has(path)).length;
  return (
    <div className="more">
      <button type="button" className="disclosure" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight />
        {label}
        {set > 0 && <span className="count">{set} set</span>}
        {severity === "warning" && <TriangleAlert className="warning" aria-label="Has a warning" />}
      </button>
      {open && <div className="stack nested">{children}</div>}
    </div>
  );
}
