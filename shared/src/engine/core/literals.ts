/** A literal must be one of those that are `Known`. A plain `string` is left to be checked at run time. */
export type Spelt<Given extends string, Known extends string> = string extends Given
  ? Given
  : Given extends Known
    ? Given
    : Known;

/** The same for an object's fields: a literal name must be known, and a value must fit unless its type is wide. */
export type SpeltFields<Given, Known> = string extends keyof Given
  ? Given
  : {
      [Name in keyof Given]: Name extends keyof Known
        ? string extends Given[Name]
          ? Given[Name]
          : Readonly<Known[Name]>
        : undefined;
    };
