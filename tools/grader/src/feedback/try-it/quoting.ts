import { quote as quoteForSh } from "shlex";

/** A word that bash and zsh both read as it is. To zsh, a bare `=ls` is the path of that program. */
export const quote = (word: string): string => quoteForSh(word).replace(/^=/, "\\=");

export const joinWords = (words: string[]): string => words.map(quote).join(" ");
