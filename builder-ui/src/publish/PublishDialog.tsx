import { Check, Rocket } from "lucide-react";
import { useEffect, useState } from "react";
import { useSession, type Session } from "../session/session";
import { Button, Checkbox, Labelled, Notice, Spinner } from "../ui/controls";
import { Dialog } from "../ui/overlays";
import { useStore } from "../values/store";
import { PlanView } from "./PlanView";
import { PublishedView } from "./PublishedView";
import { Publishing } from "./publishing";
import type { Target } from "./target";

interface Props {
  publishing: Publishing;
}

/** A publication goes on while its connector's page is left, and is shown again on the way back. */
const underWay = new WeakMap<Session, Publishing>();

export function PublishButton() {
  const session = useSession();
  const [publishing, setPublishing] = useState(underWay.get(session));
  const open = () => {
    const opened = new Publishing(session);
    underWay.set(session, opened);
    setPublishing(opened);
  };
  const close = () => {
    publishing?.cancel();
    underWay.delete(session);
    setPublishing(undefined);
  };
  return (
    <>
      <Button icon={Rocket} title="Build an image that Airbyte can run, and push it" onClick={open}>
        Publish
      </Button>
      {publishing && <PublishDialog publishing={publishing} onClose={close} />}
    </>
  );
}

function PublishDialog({ publishing, onClose }: Props & { onClose: () => void }) {
  const { name } = useSession();
  const { version, plan, replanned, busy, warnings, published, error } = useStore(publishing.status);
  const [asking, setAsking] = useState(false);
  const running = busy === "publishing";
  if (asking && !running) setAsking(false);
  useEffect(() => {
    if (!running) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [running]);
  if (asking) {
    return (
      <Dialog
        key="stop"
        title={`Stop publishing ${version}?`}
        dismiss="Keep publishing"
        actions={
          <Button look="danger" onClick={onClose}>
            Stop
          </Button>
        }
        onClose={() => setAsking(false)}
      >
        <p>It is still under way. Stopping it cancels what has not been pushed yet.</p>
      </Dialog>
    );
  }
  return (
    <Dialog
      wide
      title={`Publish ${name}`}
      dismiss={published && "Done"}
      actions={!published && <NextStep publishing={publishing} />}
      onClose={running ? () => setAsking(true) : onClose}
    >
      {published ? (
        <PublishedView image={published} warnings={warnings} update={plan?.previous !== undefined} />
      ) : running ? (
        <Steps publishing={publishing} />
      ) : (
        <>
          <TargetFields publishing={publishing} />
          {error !== undefined && <Notice tone="error">{error}</Notice>}
          {replanned && (
            <Notice tone="warning">
              <strong>Nothing was published.</strong> The connector or its registry changed after your review.
              This is the new plan.
            </Notice>
          )}
          {plan && <PlanView publishing={publishing} plan={plan} />}
        </>
      )}
    </Dialog>
  );
}

function NextStep({ publishing }: Props) {
  const { target, version, plan, force, allowBreaking, busy } = useStore(publishing.status);
  const stopped = plan
    ? (plan.taken && !force) ||
      (plan.breaking && !allowBreaking) ||
      (target.base === "other" && !target.otherBase.trim())
    : !target.repository.trim();
  return (
    <Button
      look="primary"
      busy={busy !== undefined}
      disabled={stopped}
      onClick={() => void (plan ? publishing.publish() : publishing.review())}
    >
      {plan ? `Publish ${version}` : "Review changes"}
    </Button>
  );
}

function TargetFields({ publishing }: Props) {
  const { target, version, busy } = useStore(publishing.status);
  const plain = { spellCheck: false, autoComplete: "off", readOnly: busy !== undefined };
  return (
    <div
      className="publish-target"
      onKeyDown={({ key, target: field }) => {
        const typed = field instanceof HTMLInputElement && field.type === "text";
        if (key === "Enter" && typed && !busy && target.repository.trim()) void publishing.review();
      }}
    >
      <Labelled label="Image" hint="Your docker login for its registry is used.">
        {(id) => (
          <input
            id={id}
            {...plain}
            placeholder="registry.example/team/source-shop"
            value={target.repository}
            onChange={(event) => publishing.aim({ repository: event.target.value })}
          />
        )}
      </Labelled>
      <Labelled label="Version" hint="Leave it empty for the next one.">
        {(id) => (
          <input
            id={id}
            {...plain}
            value={version}
            onChange={(event) => publishing.aim({}, event.target.value)}
          />
        )}
      </Labelled>
      <Labelled label="Base">
        {(id) => (
          <div className="columns">
            <select
              id={id}
              value={target.base}
              onChange={(event) => publishing.chooseBase({ base: event.target.value as Target["base"] })}
            >
              <option value="default">Temurin 17, for amd64 and arm64</option>
              <option value="local">This machine's Java, which starts fastest</option>
              <option value="other">Another image with a JRE</option>
            </select>
            {target.base === "other" && (
              <input
                aria-label="Base image"
                {...plain}
                placeholder="registry.example/jre:17"
                value={target.otherBase}
                onChange={(event) => publishing.chooseBase({ otherBase: event.target.value })}
              />
            )}
          </div>
        )}
      </Labelled>
      <Checkbox
        label="Allow plain HTTP"
        checked={target.insecure}
        onChange={(insecure) => !busy && publishing.aim({ insecure })}
      />
    </div>
  );
}

function Steps({ publishing }: Props) {
  const { steps, percent } = useStore(publishing.status);
  return (
    <div className="publish-steps" role="status" aria-label="Progress">
      {steps.map((step, index) => (
        <p key={step} className="row">
          {index < steps.length - 1 ? <Check className="done" /> : <Spinner />} {step}
        </p>
      ))}
      {percent !== undefined && <progress aria-label={steps.at(-1)} max={100} value={percent} />}
    </div>
  );
}
