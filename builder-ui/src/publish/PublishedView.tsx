import { Copy } from "lucide-react";
import type { Api } from "../api/client";
import { copy } from "../ui/browser";
import { IconButton, Notice } from "../ui/controls";

/** The image that was pushed, and the way from there into Airbyte. */
export function PublishedView({
  image,
  warnings,
  update,
}: {
  image: Api["PublishedImage"];
  warnings: readonly string[];
  update: boolean;
}) {
  const facts = { Image: image.repository, Tag: image.tag, Digest: image.digest };
  return (
    <>
      <Notice tone="success">
        Published {image.tag} for {image.platforms.join(" and ")}.
      </Notice>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <dl className="publish-facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd className="code">{value}</dd>
            <dd>
              <IconButton
                icon={Copy}
                label={`Copy the ${name.toLowerCase()}`}
                onClick={() => copy(value, `the ${name.toLowerCase()}`)}
              />
            </dd>
          </div>
        ))}
      </dl>
      <section className="publish-section" aria-label="Add it to Airbyte">
        <h3 className="heading">Add it to Airbyte</h3>
        <ol>
          <li>Make sure that your Airbyte can pull from this registry.</li>
          <li>
            Open <strong>Settings</strong>, <strong>Sources</strong>, <strong>New connector</strong>, then{" "}
            <strong>Add a new Docker connector</strong>.
          </li>
          <li>Give it a display name, and the image and tag above.</li>
          <li>Create a source from it, as from any other connector.</li>
        </ol>
        {update && (
          <p className="muted">
            If an earlier version is listed under Sources, change its version to {image.tag} instead.
          </p>
        )}
      </section>
    </>
  );
}
