import type { Api } from "../api/client";
import { Button, Checkbox, Notice } from "../ui/controls";
import { useStore } from "../values/store";
import type { Publishing } from "./publishing";

const LABELS = { major: "Breaking", minor: "Minor", patch: "Patch" };
const MAX_VERSIONS = 12;

/** What the new version changes for its users, and what stands in its way. */
export function PlanView({ publishing, plan }: { publishing: Publishing; plan: Api["PublishPlan"] }) {
  const { version, force, allowBreaking } = useStore(publishing.status);
  const { versions, previous, changes, suggested } = plan;
  const takeSuggestion = suggested !== undefined && (
    <Button
      small
      onClick={() => {
        publishing.aim({}, suggested);
        void publishing.review();
      }}
    >
      Use {suggested}
    </Button>
  );
  return (
    <>
      {(plan.taken || plan.breaking) && (
        <Notice tone="warning" actions={takeSuggestion}>
          {plan.taken && (
            <>
              <p>{version} is published already.</p>
              <Checkbox
                label="Replace it"
                checked={force}
                onChange={(checked) => publishing.status.update({ force: checked })}
              />
            </>
          )}
          {plan.breaking && (
            <>
              <p>
                This breaks the users of {previous}, and {version} is no major step.
              </p>
              <Checkbox
                label="Publish it anyway"
                checked={allowBreaking}
                onChange={(checked) => publishing.status.update({ allowBreaking: checked })}
              />
            </>
          )}
        </Notice>
      )}
      {plan.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {previous === undefined && <Notice tone="info">There is no earlier version to compare with.</Notice>}
      {changes && (
        <section className="publish-section" aria-label="Changes">
          <h3 className="heading">Changes since {previous}</h3>
          {changes.length === 0 ? (
            <p className="muted">Nothing in the manifest has changed.</p>
          ) : (
            <ul className="publish-changes" tabIndex={0}>
              {changes.map(({ step, subject, message }, index) => (
                <li key={index}>
                  <span className={`publish-step ${step}`}>{LABELS[step]}</span>
                  <span>
                    <strong>{subject}</strong>: {message}
                  </span>
                </li>
              ))}
            </ul>
          )}
        </section>
      )}
      {versions.length > 0 && (
        <section className="publish-section" aria-label="Published versions">
          <h3 className="heading">Published versions</h3>
          <ul className="publish-versions">
            {versions.slice(0, MAX_VERSIONS).map((tag) => (
              <li key={tag} className="code">
                {tag}
              </li>
            ))}
            {versions.length > MAX_VERSIONS && <li>{versions.length - MAX_VERSIONS} older</li>}
          </ul>
        </section>
      )}
    </>
  );
}
