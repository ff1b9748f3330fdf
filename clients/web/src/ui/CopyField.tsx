import { Check, Copy } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "./Button";
import { Field } from "./inputs";

/** A link or a secret to copy. Over plain http there is no clipboard API, so it copies the selection there. */
export function CopyField({ label, value, hint }: { label: string; value: string; hint?: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(value);
      setCopied(value);
    } catch {
      if (document.execCommand("copy")) setCopied(value);
    }
  }

  return (
    <Field label={label} hint={hint}>
      {(ids) => (
        <div class="row nowrap">
          <input {...ids} ref={input} readOnly value={value} onFocus={(event) => event.currentTarget.select()} />
          <Button icon={copied === value ? Check : Copy} onClick={copy}>
            {copied === value ? "Copied" : "Copy"}
          </Button>
        </div>
      )}
    </Field>
  );
}
