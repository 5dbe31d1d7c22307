/** One thing to mend. */
export interface Problem {
  /** Empty if it is about a call. */
  file: string;
  /** From 1, or 0 if it is about the whole file. */
  line: number;
  message: string;
  fix: string;
}

/** A file or a call is wrong. A refused command is no error, but a reply. */
export class TradepostError extends Error {
  override name = "TradepostError";

  constructor(readonly problems: Problem[]) {
    super(problems.map(explain).join("\n"));
  }
}

function explain({ file, line, message, fix }: Problem): string {
  const place = file && `${file}${line > 0 ? `:${String(line)}` : ""}: `;
  return `${place}${message}\n  fix: ${fix}`;
}

/** @internal */
export function wrong(message: string, fix: string): TradepostError {
  return new TradepostError([{ file: "", line: 0, message, fix }]);
}

/** @internal The engine throws its problems as JSON. */
export function call<T>(engine: () => T): T {
  try {
    return engine();
  } catch (thrown) {
    throw typeof thrown === "string" ? new TradepostError(JSON.parse(thrown) as Problem[]) : thrown;
  }
}

/** @internal The engine would read anything else as a place in its memory. */
export function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw wrong(`${what} is ${typeof value}`, "pass a string");
  return value;
}
