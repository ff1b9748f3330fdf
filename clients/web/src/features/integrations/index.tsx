import { Plug } from "lucide-preact";
import { type FeaturePlugin, lazy } from "#kit";

const Component = lazy(() => import("./Integrations").then((m) => m.Integrations));

export default {
  panels: [{ id: "integrations", label: "Integrations", icon: Plug, roles: ["gm"], Component }],
} satisfies FeaturePlugin;
