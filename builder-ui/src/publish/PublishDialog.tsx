import { Check, Rocket } from "lucide-react";
import { useState } from "react";
import { useSession } from "../session/session";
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

export function PublishButton() {
  const session = useSession();
  const [publishing, setPublishing] = useState<Publishing>();
  const close = () => {
    publishing?.cancel();
    setPublishing(undefined);
  };
  return (
    <>
      <Button
        icon={Rocket}
        title="Build an image that Airbyte can run, and push it"
        onClick={() => setPublishing(new Publishing(session))}
      >
        Publish
      </Button>
      {publishing && <PublishDialog publishing={publishing} onClose={close} />}
    </>
  );
}

function PublishDialog({ publishing, onClose }: Props & { onClose: () => void }) {
  const { plan, busy, published, error } = useStore(publishing.status);
  return (
    <Dialog
      wide
      title={`Publish ${useSession().name}`}
      dismiss={published && "Done"}
      actions={!published && <NextStep publishing={publishing} />}
      onClose={onClose}
    >
      {published ? (
        <PublishedView image={published} update={plan?.previous !== undefined} />
      ) : busy === "publishing" ? (
        <Steps publishing={publishing} />
      ) : (
        <>
          <TargetFields publishing={publishing} />
          {error !== undefined && <Notice tone="error">{error}</Notice>}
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
