import { useState } from "react";
import type { Api } from "../api/client";
import { Labelled } from "../ui/controls";
import { drafting } from "./drafting";
import { StartForm } from "./parts";

type Login = Api["Login"];

const METHODS: Record<Login["method"], { label: string; name?: string; usual?: string; secret: string }> = {
  BEARER: { label: "Bearer token", secret: "Token" },
  HEADER: { label: "API key in a header", name: "Header", usual: "X-API-Key", secret: "Key" },
  QUERY: { label: "API key in the URL", name: "Parameter", usual: "api_key", secret: "Key" },
  BASIC: { label: "User name and password", name: "User name", secret: "Password" },
};

/** An empty login of the kind that the command used, or that the API asked for. */
function loginLike({ questions }: Api["Draft"]): Login {
  const chosen = questions.find(({ topic }) => topic === "AUTHENTICATION")?.chosen ?? "";
  const [, kind = "", name = ""] = /^(\w+):?(.*)/.exec(chosen) ?? [];
  const method = kind.toUpperCase();
  return { method: method in METHODS ? (method as Login["method"]) : "BEARER", name, secret: "" };
}

/** Sends a refused request again, with a credential in place of the one that it had. */
export function SignIn({ draft }: { draft: Api["Draft"] }) {
  const [login, setLogin] = useState(() => drafting.status.get().request.login ?? loginLike(draft));
  const labels = METHODS[login.method];
  const send = () =>
    drafting.send({ login: { ...login, name: login.name.trim(), secret: login.secret.trim() } });
  const input = (key: "name" | "secret", label: string) => (
    <Labelled label={label}>
      {(id) => (
        <input
          id={id}
          className="code"
          type={key === "secret" ? "password" : "text"}
          autoComplete="off"
          autoFocus={key === "secret"}
          required={login.method !== "BASIC" || key === "name"}
          value={login[key]}
          onChange={({ target }) => setLogin({ ...login, [key]: target.value })}
        />
      )}
    </Labelled>
  );
  const choose = (method: Login["method"]) =>
    setLogin({ ...login, method, name: METHODS[method].usual ?? "" });
  return (
    <StartForm
      submit="Send it again"
      onSubmit={send}
      aside={<span className="hint">It becomes a secret input.</span>}
    >
      <div className="columns">
        <Labelled label="Sign in with">
          {(id) => (
            <select
              id={id}
              value={login.method}
              onChange={({ target }) => choose(target.value as Login["method"])}
            >
              {Object.entries(METHODS).map(([method, { label }]) => (
                <option key={method} value={method}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Labelled>
        {labels.name && input("name", labels.name)}
        {input("secret", labels.secret)}
      </div>
    </StartForm>
  );
}
