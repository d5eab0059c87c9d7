// Resolves links among imported files. A link is followed only if it points to another of those files.
import { existsSync, realpathSync } from "node:fs";
import { basename, join, posix, relative, sep } from "node:path";
import { isInside, isLitter } from "@goldleaf/base";
import { type Folder, type Item, onDisk, type Special } from "./listing.ts";

/** Returns the item that the link at this path points to, or undefined if the link may not be followed. */
export type FollowLink = (path: string, link: Special) => Item | undefined;

/** The longest chain of links to links, as on Linux. */
const maxHops = 40;

export const itemAt = (path: string): Item => onDisk(basename(path), Buffer.from(path), []);

export const linksOnDisk =
  (root: string): FollowLink =>
  (path) => {
    const link = join(root, path);
    if (!existsSync(link)) return undefined;
    const target = realpathSync(link);
    const isOwn = isInside(target, root) && !relative(root, target).split(sep).some(isLitter);
    const isLoop = isInside(realpathSync(join(link, "..")), target);
    return isOwn && !isLoop ? itemAt(target) : undefined;
  };

/** A target is looked up among the archive's own entries, and never on the disk. */
export function linksInArchive(top: Folder): FollowLink {
  const items = new Map(itemsBelow(top, ""));
  const paths = new Map([...items].map(([path, item]) => [item, path]));
  return (_, link) => {
    let item: Item | undefined = link;
    for (let hops = 0; item?.kind === "special"; hops++) {
      const { target } = item;
      if (target === undefined || posix.isAbsolute(target) || hops === maxHops) return undefined;
      item = items.get(posix.join(paths.get(item) ?? "", "..", target).replace(/\/$/, ""));
    }
    const isLoop = item && paths.get(link)?.startsWith(`${paths.get(item)}/`);
    return isLoop ? undefined : item;
  };
}

const itemsBelow = (folder: Folder, prefix: string): [string, Item][] =>
  folder.list().flatMap((item): [string, Item][] => {
    const path = prefix + item.name;
    return [[path, item], ...(item.kind === "folder" ? itemsBelow(item, `${path}/`) : [])];
  });
