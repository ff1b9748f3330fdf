import { computed, effect, signal } from "@preact/signals";
import { Moon, Sun } from "lucide-preact";
import { stored } from "../seats/stored";
import type { Action } from "./Menu";

const system = matchMedia("(prefers-color-scheme: light)");
const systemIsLight = signal(system.matches);
system.addEventListener("change", () => {
  systemIsLight.value = system.matches;
});

const chosen = stored<"dark" | "light" | null>("theme", null);
const theme = computed(() => chosen.value ?? (systemIsLight.value ? "light" : "dark"));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document
    .querySelector("meta[name=theme-color]")
    ?.setAttribute("content", theme.value === "dark" ? "#101817" : "#f0e9d8");
});

export function themeAction(): Action {
  const other = theme.value === "dark" ? "light" : "dark";
  return { label: `Use the ${other} theme`, icon: other === "dark" ? Moon : Sun, run: () => chosen.save(other) };
}
