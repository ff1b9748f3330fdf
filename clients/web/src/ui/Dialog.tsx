import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { classes } from "./classes";
import { Contained, ProblemNote } from "./Problem";
import { useAttempt } from "./requests";

const Closing = createContext<() => void>(() => {});

/** Closes the dialog that this component is, or is in. Elsewhere it does nothing. */
export function useClose(): () => void {
  return useContext(Closing);
}

/** A stack of things shown over the page, each until it closes itself. */
export class Layers {
  readonly shown = signal<{ key: number; content: ComponentChildren; close(): void }[]>([]);
  private count = 0;

  open = (content: ComponentChildren): (() => void) => {
    const key = this.count++;
    const close = () => {
      this.shown.value = this.shown.value.filter((layer) => layer.key !== key);
    };
    this.shown.value = [...this.shown.value, { key, content, close }];
    return close;
  };
}

export function LayerHost({ layers }: { layers: Layers }) {
  return (
    <>
      {layers.shown.value.map(({ key, content, close }) => (
        <Closing.Provider key={key} value={close}>
          <Contained>{content}</Contained>
        </Closing.Provider>
      ))}
    </>
  );
}

export interface DialogProps {
  title: string;
  wide?: boolean;
  class?: string;
  /** Beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A window on a laptop, a bottom sheet on a phone. Show it with `open`. Its `.dialog-footer` stays in view. */
export function Dialog({ title, wide, actions, children, ...props }: DialogProps) {
  const close = useClose();
  const element = useRef<HTMLDialogElement>(null);
  const typedIn = useRef(false);
  const heading = useId();

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Focusing a field would raise a phone's keyboard over the sheet, so there a field has to ask for it.
    const fields = matchMedia("(pointer: fine)").matches
      ? "form :is(input, select, textarea, [type=submit])"
      : "[data-focus]";
    (dialog?.querySelector<HTMLElement>("[data-focus]") ?? dialog?.querySelector<HTMLElement>(fields) ?? dialog)?.focus(
      { preventScroll: true },
    );
    dialog?.addEventListener("close", close);
    return () => {
      // Closing gives the focus back, but must not end the layer: another dialog may have taken this one's place.
      dialog?.removeEventListener("close", close);
      dialog?.close();
    };
  }, []);

  return (
    <dialog
      ref={element}
      class={classes("dialog", wide && "wide", props.class)}
      aria-labelledby={heading}
      tabIndex={-1}
      onInput={() => {
        typedIn.current = true;
      }}
      onPointerDown={({ target }) => target === element.current && !typedIn.current && close()}
    >
      <div class="dialog-header">
        <h2 id={heading} class="grow">
          {title}
        </h2>
        {actions}
        <Button icon={X} label="Close" tone="quiet" onClick={close} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  submit: string;
  danger?: boolean;
  /** The dialog closes when this is done, and shows what it throws. */
  onSubmit(): Promise<unknown>;
}

/** A question, or a form, whose answer is a request other than a command. */
export function FormDialog({ submit, danger, onSubmit, children, ...dialog }: FormDialogProps) {
  const close = useClose();
  const { attempt, busy, problem } = useAttempt();
  return (
    <Dialog {...dialog}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => onSubmit().then(close));
        }}
      >
        {children}
        <div class="dialog-footer">
          <ProblemNote problem={problem} />
          <Button submit tone={danger ? "danger" : "primary"} busy={busy}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
