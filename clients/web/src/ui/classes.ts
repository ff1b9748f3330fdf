export function classes(...names: unknown[]): string {
  return names.filter(Boolean).join(" ");
}
