/** Whether a key that is pressed there is text. */
export const isField = (element: Element | null): boolean =>
  element?.matches("textarea, select, input:not([type=checkbox], [type=radio])") === true;
