export * from "./actions";
export * from "./attacks";
export * from "./flips";
export * from "./harm";
export * from "./recovery";
export * from "./social";
export * from "./trade";
