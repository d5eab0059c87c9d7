import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Writes events as lines of JSON. */
class GoldleafEvents {
  private final OutputStream results;

  GoldleafEvents(String path) throws IOException {
    results = new FileOutputStream(path, true);
  }

  synchronized void emit(Object... keysAndValues) {
    try {
      results.write((json(object(keysAndValues)) + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int at = 0; at < keysAndValues.length; at += 2) {
      if (keysAndValues[at + 1] != null) object.put((String) keysAndValues[at], keysAndValues[at + 1]);
    }
    return object;
  }

  static Map<String, Object> failureOf(Throwable thrown) {
    // These errors only wrap the one that the student's code threw.
    while (thrown instanceof LinkageError && thrown.getCause() != null) thrown = thrown.getCause();
    boolean isAssertion = thrown instanceof AssertionError;
    String message = isAssertion ? Objects.toString(thrown.getMessage(), "") : thrown.toString();
    StackTraceElement[] stack = thrown.getStackTrace();
    if (stack.length > 0 && stack[0].getClassName().equals("java.util.Scanner")) message += "\nat " + stack[0];
    return object("kind", isAssertion ? "assertion" : "error",
        "message", message.substring(0, Math.min(2000, message.length())), "stack", frames(stack));
  }

  /** A library's frames are left out, since a student's file may have the name of one of its files. */
  static List<Object> frames(StackTraceElement[] stack) {
    Set<Object> frames = new LinkedHashSet<>();
    for (StackTraceElement frame : stack) {
      if (frame.getClassName().matches("(javax?|jdk|sun|junit|org\\.(junit|assertj|hamcrest))\\..*")) continue;
      String method = frame.getMethodName();
      if (frame.getFileName() == null || frames.size() == 60) continue;
      frames.add(object("file", frame.getFileName(), "line", frame.getLineNumber(),
          "function", method.matches("\\w+") ? method + "()" : null));
    }
    return new ArrayList<>(frames);
  }

  static String json(Object value) {
    if (value instanceof Map) {
      StringJoiner members = new StringJoiner(",", "{", "}");
      for (Map.Entry<?, ?> one : ((Map<?, ?>) value).entrySet()) members.add(json(one.getKey()) + ":" + json(one.getValue()));
      return members.toString();
    }
    if (value instanceof List) {
      StringJoiner items = new StringJoiner(",", "[", "]");
      for (Object item : (List<?>) value) items.add(json(item));
      return items.toString();
    }
    if (!(value instanceof String)) return value.toString();
    StringBuilder text = new StringBuilder("\"");
    for (char one : ((String) value).toCharArray()) {
      if (one >= ' ' && one != '"' && one != '\\') text.append(one);
      else text.append("\\u").append(Integer.toHexString(0x10000 + one).substring(1));
    }
    return text.append('"').toString();
  }
}
