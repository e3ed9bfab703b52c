import { Button, Notice } from "../ui/controls";
import { Findings } from "./DatabaseCheck";
import type { RunRequest } from "./dialogs";
import { decidingRun, healthOf, type Connection } from "./health";
import type { ServerState } from "./parts";

/** What a user can do about a failure, by its code. */
const CURES: [code: RegExp, label: string, request: RunRequest][] = [
  [/^SCHEMA_CHANGED$/, "Review the change…", { kind: "SYNC", accept: ["ACCEPT_SCHEMA_CHANGE"] }],
  [/^READ_IN_DOUBT$/, "Review the doubts…", { kind: "SYNC", accept: ["ACCEPT_DOUBTS"] }],
  [/^STATE_OF_OTHER_CONFIG$/, "Keep the state…", { kind: "SYNC", accept: ["ACCEPT_CONFIG_CHANGE"] }],
  [/^(STATE_|RAW_ROWS_EXPIRED|HASH_KEY_CHANGED|LOG_GAP|TABLE_EMPTIED)/, "Refresh…", { kind: "REFRESH" }],
  [/^PURGE_NEEDED$/, "Purge…", { kind: "SYNC", accept: ["PURGE"] }],
];

interface Props {
  connection: Connection;
  state: ServerState;
  start: (request: RunRequest) => unknown;
  edit: () => void;
}

/** Why a connection is not healthy, with the way out. */
export function Attention({ connection, state, start, edit }: Props) {
  const { tone, reason } = healthOf(connection, state);
  const { errors = [], streams = [] } = decidingRun(connection) ?? {};
  const findings = errors.filter(({ code }) => code === "SOURCE_NOT_READY");
  if (findings.length > 0 && reason === findings[0]?.text) return <Findings findings={findings} />;
  const emptied = streams
    .map(({ stream }) => stream)
    .filter((stream) =>
      errors.some(({ code, text }) => code === "TABLE_EMPTIED" && text.startsWith(`${stream} `)),
    );
  const actions =
    connection.problem === undefined ? (
      CURES.filter(([cured]) => errors.some(({ code = "" }) => cured.test(code))).map(
        ([, label, request]) => (
          <Button
            key={label}
            small
            onClick={() => start(request.kind === "REFRESH" ? { ...request, streams: emptied } : request)}
          >
            {label}
          </Button>
        ),
      )
    ) : (
      <Button small onClick={edit}>
        Open the file
      </Button>
    );
  return (
    reason !== undefined && (
      <Notice tone={tone === "neutral" ? "info" : tone} actions={actions}>
        {reason}
        {connection.schedule !== undefined && !state.schedules && (
          <>
            {" "}
            Schedules need <code>headwater serve</code>.
          </>
        )}
      </Notice>
    )
  );
}
