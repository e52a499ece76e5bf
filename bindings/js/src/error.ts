export type ErrorCode =
  "invalidArgument" | "invalidCar" | "staleId" | "incompatible" | "limitExceeded" | "file" | "internal";

/** The library's refusal of a call, which has changed nothing. A value of the wrong type is a `TypeError`. */
export class CamberError extends Error {
  override name = "CamberError";
  readonly code: ErrorCode;
  /** The key of the car's setting at fault, if there is one. */
  readonly field: string | undefined;

  constructor(code: ErrorCode, message: string, field?: string) {
    super(message);
    this.code = code;
    this.field = field;
  }
}
