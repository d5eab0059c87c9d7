package goldleaf;

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Collectors;

/** Records the calls that tests make. A copy of the solution calls this as each of its methods starts. */
public final class Recorder {
  private static final int MAX_RECORDED = 5000;
  private static final List<String> OWN_FILES = Arrays.asList(System.getenv().getOrDefault("GOLDLEAF_OWN", "").split("/"));
  private static final Map<Object, Integer> ids = new IdentityHashMap<>();
  private static final Set<Object> constructed = Collections.newSetFromMap(new IdentityHashMap<>());
  private static int recorded;

  /** `target` is null for a static method. */
  public static synchronized void call(String kind, Object target, Object[] args) {
    if (recorded > MAX_RECORDED) return;
    if (kind.equals("new")) constructed.add(target);
    List<StackWalker.StackFrame> frames = StackWalker.getInstance().walk(all -> all.skip(1).limit(2).collect(Collectors.toList()));
    // A library calls methods such as hashCode for reasons of its own.
    if (frames.size() < 2 || isOwn(frames.get(1)) || frames.get(1).getClassName().matches("(java|jdk|org\\.(junit|assertj|hamcrest))\\..*")) return;
    if (StackWalker.getInstance().walk(all -> all.skip(2).anyMatch(Recorder::isOwn))) return;
    String owner = target == null ? frames.get(0).getClassName() : target.getClass().getName();
    // A class with no constructor has the one without arguments.
    if (target != null && !ids.containsKey(target) && !constructed.contains(target) && !target.getClass().isEnum())
      write("new", owner, "new", target, new Object[0]);
    if (!kind.equals("new") || owner.equals(frames.get(0).getClassName()))
      write(kind, owner, kind.equals("new") ? "new" : frames.get(0).getMethodName(), target, args);
  }

  private static boolean isOwn(StackWalker.StackFrame frame) {
    return OWN_FILES.contains(frame.getFileName()) && !frame.getClassName().startsWith("java.");
  }

  private static void write(String kind, String owner, String name, Object target, Object[] args) {
    recorded++;
    if (target != null) ids.putIfAbsent(target, ids.size());
    String line = "{\"object\":" + (target == null ? "null" : "\"" + ids.get(target) + "\"") + ",\"call\":{\"kind\":\"" + kind
        + "\",\"owner\":" + Values.quote(owner) + ",\"name\":" + Values.quote(name) + ",\"args\":" + Values.encodeAll(Arrays.asList(args), 0) + "}}\n";
    try {
      Files.write(Paths.get(".goldleaf-calls"), line.getBytes(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
