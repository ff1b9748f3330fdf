import { type Signal, signal } from "@preact/signals";

export interface Stored<T> extends Signal<T> {
  /** False if the browser keeps nothing, as in some private windows: the value then lasts as long as the page. */
  save(value: T): boolean;
}

/** A value that this browser remembers, and that its tabs share. */
export function stored<T>(name: string, fallback: T): Stored<T> {
  const key = `tablelog.${name}`;
  const read = (): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? fallback;
    } catch {
      return fallback;
    }
  };
  const current = signal(read());
  addEventListener("storage", (event) => {
    if (event.key === key) current.value = read();
  });
  const save = (value: T) => {
    current.value = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  };
  return Object.assign(current, { save });
}
