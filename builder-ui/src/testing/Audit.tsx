import { ScanSearch } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { about, answer, server, type Api } from "../api/client";
import { DoubtNotice } from "../results/DoubtNotice";
import { basisOf, useOutdated, type Basis } from "../session/basis";
import { locator, type Locate } from "../session/marks";
import { useSession } from "../session/session";
import { Button, Labelled, Notice, useTask } from "../ui/controls";
import { Dialog } from "../ui/overlays";
import { useField } from "../values/store";
import { count, humanize, someOf } from "../values/words";

const KEYS_SHOWN = 12;
const TONES: Record<Api["AuditVerdict"], string> = {
  PASSED: "success",
  FAILED: "error",
  INCONCLUSIVE: "warning",
  SKIPPED: "",
};

interface Audited {
  report: Api["AuditReport"];
  locate: Locate;
  basis: Basis;
}

/** The last report outlasts its dialog, since another costs requests. */
export function AuditButton() {
  const [open, setOpen] = useState(false);
  const [audited, setAudited] = useState<Audited>();
  return (
    <>
      <Button icon={ScanSearch} title="Look for lost records in the live API" onClick={() => setOpen(true)}>
        Audit
      </Button>
      {open && <Audit audited={audited} onAudited={setAudited} onClose={() => setOpen(false)} />}
    </>
  );
}

function Audit(props: { audited?: Audited; onAudited: (audited?: Audited) => void; onClose: () => void }) {
  const session = useSession();
  const [stream, setStream] = useState(session.selected ?? "");
  const [budget, setBudget] = useState("200");
  const { busy, run, failure } = useTask();
  const offline = useField(session.runner.status, "offline");
  const connection = useRef<AbortController>(undefined);
  useEffect(() => () => connection.current?.abort(), []);
  const start = async () => {
    const { signal } = (connection.current = new AbortController());
    await session.components.permit(session.document.text);
    const { text, manifest } = session.document;
    const basis = basisOf(session);
    props.onAudited(undefined);
    await session.environments.settled();
    const body = {
      text,
      components: basis.components,
      environment: basis.environment,
      streams: stream === "" ? [] : [stream],
      maxRequests: Math.floor(Number(budget)),
    };
    const report = await answer(
      server.POST("/api/connectors/{name}/audit", { ...about(session.id), body, signal }),
    );
    props.onAudited({ report, locate: locator(text, manifest), basis });
  };
  return (
    <Dialog title="Audit" wide dismiss={busy ? "Cancel" : "Done"} onClose={props.onClose}>
      <p className="muted">
        Reads the live API with two page sizes, in different windows and from several states, and compares the
        primary keys.
      </p>
      <div className="audit-options">
        <Labelled label="Stream">
          {(id) => (
            <select id={id} value={stream} onChange={({ target }) => setStream(target.value)}>
              <option value="">All streams</option>
              {session.document.manifest?.streams.map(({ name }, index) => (
                <option key={index}>{name}</option>
              ))}
            </select>
          )}
        </Labelled>
        <Labelled label="Most requests">
          {(id) => (
            <input
              id={id}
              type="number"
              min={1}
              value={budget}
              onChange={({ target }) => setBudget(target.value)}
              onKeyDown={(event) => {
                if (event.key !== "Enter") return;
                event.preventDefault();
                if (!busy && !offline) run(start);
              }}
            />
          )}
        </Labelled>
        <Button icon={ScanSearch} look="primary" busy={busy} disabled={offline} onClick={() => run(start)}>
          {busy ? "Auditing" : "Run the audit"}
        </Button>
      </div>
      {offline && <Notice tone="info">An audit needs the live API. Switch Offline off to run one.</Notice>}
      {failure}
      {props.audited && <LastReport {...props.audited} onLeave={props.onClose} />}
    </Dialog>
  );
}

function LastReport(props: Audited & { onLeave: () => void }) {
  return useOutdated(useSession(), props.basis) ? (
    <>
      <Notice tone="warning">
        The manifest or the test values have changed since the last audit, so its report is out of date.
      </Notice>
      <details>
        <summary>The outdated report</summary>
        <div className="stack">
          <Report {...props} />
        </div>
      </details>
    </>
  ) : (
    <Report {...props} />
  );
}

function Report({ report, locate, onLeave }: Audited & { onLeave: () => void }) {
  const { checks, requests, doubts, unchecked } = report;
  const session = useSession();
  const amount = (wanted: Api["AuditVerdict"]) => checks.filter(({ verdict }) => verdict === wanted).length;
  const clean = amount("INCONCLUSIVE") + doubts.length + unchecked.length === 0 && amount("PASSED") > 0;
  const show = (position: Api["Position"]) => {
    const spot = locate(position);
    if (spot) session.showSpot(spot);
    onLeave();
  };
  return (
    <>
      <Notice tone={amount("FAILED") > 0 ? "error" : clean ? "success" : "warning"}>
        {amount("FAILED")} failed, {amount("INCONCLUSIVE")} inconclusive, {amount("PASSED")} passed. Sent{" "}
        {count(requests, "request")}.
        {unchecked.length > 0 && ` Could not check ${someOf(unchecked)} in full.`}
      </Notice>
      {doubts.map((doubt, index) => (
        <DoubtNotice
          key={index}
          doubt={doubt}
          named
          actions={
            <Button small onClick={() => show(doubt.position)}>
              Show line {doubt.position.line}
            </Button>
          }
        />
      ))}
      {[...new Set(checks.map(({ stream }) => stream))].map((name) => (
        <section key={name} aria-label={name}>
          <h3>{name}</h3>
          <ul className="verdicts">
            {checks
              .filter(({ stream }) => stream === name)
              .map(({ check, verdict, message, finding }) => (
                <li key={check}>
                  <div className="row">
                    <span className={`chip ${TONES[verdict]}`}>{humanize(verdict)}</span>
                    <strong className="check-name">{humanize(check)}</strong>
                    <span className={`grow ${verdict === "SKIPPED" ? "muted" : ""}`}>{message}</span>
                    {finding && (
                      <Button small onClick={() => show(finding.position)}>
                        Show line {finding.position.line}
                      </Button>
                    )}
                  </div>
                  {finding && <Evidence finding={finding} />}
                </li>
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function Evidence({ finding: { keys, keyCount, requests, fix } }: { finding: Api["AuditFinding"] }) {
  return (
    <dl className="evidence">
      {keyCount > 0 && (
        <>
          <dt>Keys</dt>
          <dd>
            <code>{keys.slice(0, KEYS_SHOWN).join(", ")}</code>
            {keyCount > KEYS_SHOWN && ` and ${keyCount - KEYS_SHOWN} more`}
          </dd>
        </>
      )}
      {requests.length > 0 && (
        <>
          <dt>Requests</dt>
          <dd>
            {requests.map((request) => (
              <div key={request}>
                <code>{request}</code>
              </div>
            ))}
          </dd>
        </>
      )}
      <dt>Fix</dt>
      <dd>{fix}</dd>
    </dl>
  );
}
