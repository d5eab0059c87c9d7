// Results are worded for the student. On the marking page, staff read the same results about somebody else.

import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const IsForStaff = createContext(false);

const aboutStudent: Record<string, string> = {
  Yours: "Theirs",
  yours: "theirs",
  Your: "Their",
  your: "their",
  You: "They",
  you: "they",
};

/** Gives the function that words a text for the reader. What is quoted stays as it is. */
export function useWording(): (text: string) => string {
  const isForStaff = useContext(IsForStaff);
  return (text) =>
    isForStaff
      ? text.replace(/"[^"]*"|`[^`]+`|\b[Yy]ou(rs?)?\b/g, (word) => aboutStudent[word] ?? word)
      : text;
}
