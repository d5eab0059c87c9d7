/** `RegExp.escape`, which Node 20 lacks. */
export const escapeRegExp = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");
