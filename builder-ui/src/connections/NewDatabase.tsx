import type { ComponentProps } from "react";
import type { Api } from "../api/client";
import { Labelled } from "../ui/controls";

const KINDS = {
  POSTGRESQL: { label: "PostgreSQL", port: 5432, parameters: "sslmode=require" },
  MYSQL: { label: "MySQL or MariaDB", port: 3306, parameters: "ssl-mode=required" },
  MONGODB: { label: "MongoDB", port: 27017, parameters: "authSource=admin" },
} satisfies Record<Api["DatabaseKind"], object>;

export const FROM_LOG = "Its log, with deletes";
export const BY_CURSOR = "A cursor column, or whole tables";

/** The form's texts, as they are typed. */
export const BLANK_DATABASE = {
  kind: "POSTGRESQL" as Api["DatabaseKind"],
  host: "",
  port: "",
  name: "",
  user: "",
  password: "",
  parameters: "",
  tables: "",
  log: true,
};
type Typed = typeof BLANK_DATABASE;

export function databaseOf({
  kind,
  host,
  port,
  name,
  user,
  password,
  parameters,
  tables,
  log,
}: Typed): Api["NewDatabase"] {
  return {
    kind,
    host: host.trim(),
    port: port === "" ? undefined : Number(port),
    name: name.trim(),
    user: user.trim(),
    password,
    parameters: parameters.trim(),
    tables: tables
      .split(",")
      .map((table) => table.trim())
      .filter((table) => table !== ""),
    log,
  };
}

export function NewDatabase({ typed, onChange }: { typed: Typed; onChange: (typed: Typed) => void }) {
  const field = (
    label: string,
    key: Exclude<keyof Typed, "kind" | "log">,
    input: ComponentProps<"input">,
    hint?: string,
  ) => (
    <Labelled label={label} hint={hint}>
      {(id) => (
        <input
          id={id}
          autoComplete="off"
          spellCheck={false}
          {...input}
          value={typed[key]}
          onChange={({ target }) => onChange({ ...typed, [key]: target.value })}
        />
      )}
    </Labelled>
  );
  return (
    <div className="new-database">
      <Labelled label="Kind">
        {(id) => (
          <select
            id={id}
            value={typed.kind}
            onChange={({ target }) => onChange({ ...typed, kind: target.value as Typed["kind"] })}
          >
            {Object.entries(KINDS).map(([kind, { label }]) => (
              <option key={kind} value={kind}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Labelled>
      {field("Host", "host", { required: true, placeholder: "db.example.com" })}
      {field("Port", "port", {
        type: "number",
        min: 1,
        max: 65535,
        placeholder: String(KINDS[typed.kind].port),
      })}
      {field("Database", "name", { required: true })}
      {field("User", "user", {})}
      {field(
        "Password",
        "password",
        { type: "password", autoComplete: "new-password" },
        "Kept out of git. Or write ${NAME}.",
      )}
      <Labelled label="Find changes by">
        {(id) => (
          <select
            id={id}
            value={String(typed.log)}
            onChange={({ target }) => onChange({ ...typed, log: target.value === "true" })}
          >
            <option value="true">{FROM_LOG}</option>
            <option value="false">{BY_CURSOR}</option>
          </select>
        )}
      </Labelled>
      {field("Tables", "tables", { placeholder: "All" }, "Such as orders, sales.*")}
      {field("Parameters", "parameters", { placeholder: "None" }, `Such as ${KINDS[typed.kind].parameters}`)}
    </div>
  );
}
