import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "./classes";

const MARGIN = 8;

interface PopoverProps {
  anchor: { current: HTMLElement | null };
  onClose(): void;
  /** Without a frame of its own. */
  bare?: boolean;
  children: ComponentChildren;
}

/** Floats by its anchor, above everything, until Escape or a press elsewhere. */
export function Popover({ anchor, onClose, bare, children }: PopoverProps) {
  const box = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const [element, by] = [box.current, anchor.current];
    if (!element || !by) return;
    if (element.showPopover && !element.matches(":popover-open")) element.showPopover();

    const place = () => {
      const { left, top, bottom } = by.getBoundingClientRect();
      const fitsBelow = bottom + element.offsetHeight + 2 * MARGIN < innerHeight;
      element.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - element.offsetWidth - MARGIN))}px`;
      element.style.top = `${fitsBelow ? bottom + 6 : Math.max(MARGIN, top - element.offsetHeight - 6)}px`;
    };
    const leave = ({ target }: Event) => {
      if (!element.contains(target as Node) && !by.contains(target as Node)) onClose();
    };
    const cancel = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      by.focus();
      onClose();
    };
    place();
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const name of ["scroll", "resize"]) addEventListener(name, place, options);
    for (const name of ["pointerdown", "focusin"]) addEventListener(name, leave, options);
    addEventListener("keydown", cancel, options);
    return () => listening.abort();
  });

  return (
    <div ref={box} popover="manual" class={classes("popover", bare && "bare")}>
      {children}
    </div>
  );
}
