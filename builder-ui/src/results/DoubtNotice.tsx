import type { ReactNode } from "react";
import type { Api } from "../api/client";
import { Notice } from "../ui/controls";
import { sentence } from "../values/words";

/** `named` says whose doubt it is, where several streams were read. */
export function DoubtNotice(props: { doubt: Api["DoubtEvent"]; named?: boolean; actions?: ReactNode }) {
  const { stream, code, evidence, cure } = props.doubt;
  return (
    <Notice tone="warning" actions={props.actions}>
      {props.named && <strong>{stream}: </strong>}
      {sentence(evidence)} {sentence(cure)} <code>{code}</code>
    </Notice>
  );
}
