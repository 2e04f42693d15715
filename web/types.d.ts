/** What the page asks of the worker. */
interface Task {
  core: WebAssembly.Module;
  /** Each with its path in the site. */
  files: { path: string; file: File }[];
  address: string;
  engine: string;
  withHints: boolean;
  withUnsafe: boolean;
  now: number;
}

interface Repaired {
  name: string;
  file: Blob;
  changes: string[];
  refusal?: string;
}

/** The worker sends the report and then the repairs, or at any point a problem. */
type Reply = { report: string } | { repairs: Repaired[] } | { problem: string };
