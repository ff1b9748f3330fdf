import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, Ref } from "preact";
import { classes } from "./classes";

export interface ButtonProps {
  children?: ComponentChildren;
  icon?: LucideIcon;
  /** The name of a button that shows only an icon, or too few words. */
  label?: string;
  title?: string;
  tone?: "primary" | "quiet" | "danger";
  small?: boolean;
  submit?: boolean;
  busy?: boolean;
  dim?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  expanded?: boolean;
  class?: string;
  ref?: Ref<HTMLButtonElement>;
  onClick?(event: MouseEvent): void;
}

export function Button({ icon: Icon, children, busy, ...props }: ButtonProps) {
  return (
    <button
      ref={props.ref}
      type={props.submit ? "submit" : "button"}
      class={classes(
        "button",
        props.tone,
        props.small && "small",
        props.dim && "dim",
        children === undefined && "square",
        props.class,
      )}
      aria-label={props.label}
      title={props.title ?? props.label}
      aria-pressed={props.pressed}
      aria-expanded={props.expanded}
      aria-busy={busy}
      disabled={props.disabled}
      onClick={(event) => (busy ? event.preventDefault() : props.onClick?.(event))}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
