/** `RegExp.escape`, which Node 20 lacks. Letters outside ASCII stay as they are, since Go refuses `\ö`. */
export const escapeRegExp = (text: string): string => text.replace(/[^\w\s\x7f-\uffff]/g, "\\$&");
