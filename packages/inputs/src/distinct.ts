export const distinct = <T>(items: Iterable<T>): T[] => [...new Set(items)];
