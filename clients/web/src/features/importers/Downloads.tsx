import { Download } from "lucide-preact";
import { type Api, Button, ProblemNote, useAttempt } from "#kit";

const FORMATS = { xlsx: "Excel", csv: "CSV" };

/** A button for each format of one file. */
export function Downloads({ api, path, name, label }: { api: Api; path: string; name: string; label: string }) {
  const { attempt, problem } = useAttempt();
  return (
    <>
      <div class="row">
        {Object.entries(FORMATS).map(([format, title]) => (
          <Button
            key={format}
            small
            icon={Download}
            onClick={() => attempt(() => api.download(`${path}?format=${format}`, `${name}.${format}`))}
          >
            {label} as {title}
          </Button>
        ))}
      </div>
      <ProblemNote problem={problem} />
    </>
  );
}
