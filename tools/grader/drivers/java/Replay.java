package goldleaf;

import java.io.*;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.net.URLDecoder;
import java.nio.file.*;
import java.util.*;

/** Makes the calls of a request, and writes a line of JSON for each. The request has a call on each line. */
public final class Replay {
  private static Object target;

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(new FileOutputStream(args[0]), true);
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    System.setErr(System.out);
    for (String line : Files.readAllLines(Paths.get(".goldleaf/request"))) {
      List<String> words = new ArrayList<>();
      for (String word : line.split(" ", -1)) words.add(URLDecoder.decode(word, "UTF-8"));
      out.println(answerTo(words.iterator()));
    }
    Runtime.getRuntime().halt(0);
  }

  private static String answerTo(Iterator<String> words) {
    String kind = words.next(), owner = words.next(), name = words.next();
    List<Object> values = new ArrayList<>();
    Executable callee;
    if (kind.equals("new")) target = null;
    try {
      while (words.hasNext()) values.add(Values.decode(words));
      callee = find(kind.equals("method") ? target.getClass() : Class.forName(owner), kind.equals("new") ? null : name, values);
      callee.setAccessible(true);
    } catch (Throwable error) {
      return "{\"isUnknown\":true}";
    }
    String before = Values.encodeAll(values, 0), answer;
    long started = System.nanoTime();
    try {
      Object result = callee instanceof Method
          ? ((Method) callee).invoke(target, values.toArray())
          : (target = ((Constructor<?>) callee).newInstance(values.toArray()));
      answer = "\"value\":" + Values.encode(result, 0);
    } catch (InvocationTargetException wrapped) {
      StringJoiner types = new StringJoiner(",", "[", "]");
      for (Class<?> type = wrapped.getCause().getClass(); type != null; type = type.getSuperclass()) types.add(Values.quote(type.getSimpleName()));
      String message = Objects.toString(wrapped.getCause().getMessage(), "");
      answer = "\"raised\":" + types + ",\"message\":" + Values.quote(message.substring(0, Math.min(200, message.length())));
    } catch (Throwable error) {
      return "{\"isUnknown\":true}";
    }
    String after = Values.encodeAll(values, 0);
    return "{" + answer + ",\"after\":" + (after.equals(before) ? "null" : after) + ",\"seconds\":" + (System.nanoTime() - started) / 1e9 + "}";
  }

  /**
   * Finds the overload that the compiler would choose. It prefers one that takes the values as they are to
   * one that widens them.
   */
  private static Executable find(Class<?> type, String name, List<Object> values) {
    List<Executable> named = new ArrayList<>();
    if (name == null) named.addAll(Arrays.asList(type.getDeclaredConstructors()));
    else {
      for (Class<?> one = type; one != null; one = one.getSuperclass()) named.addAll(Arrays.asList(one.getDeclaredMethods()));
      named.addAll(Arrays.asList(type.getMethods()));
      named.removeIf(one -> !one.getName().equals(name) || one.isSynthetic());
    }
    named.removeIf(one -> one.getParameterCount() != values.size() || Modifier.isPrivate(one.getModifiers()) || distance(one, values) >= 1000);
    return Collections.min(named, Comparator.comparingInt(one -> distance(one, values)));
  }

  private static int distance(Executable callee, List<Object> values) {
    int sum = 0;
    for (int at = 0; at < values.size(); at++) {
      Class<?> wanted = callee.getParameterTypes()[at], boxed = MethodType.methodType(wanted).wrap().returnType();
      Object value = values.get(at);
      if (value == null) sum += wanted.isPrimitive() ? 1000 : 0;
      else if (boxed.isInstance(value)) sum += boxed == value.getClass() ? 0 : wanted == Object.class ? 3 : 2;
      else sum += wanted.isPrimitive() && value instanceof Number ? 1 : 1000;
    }
    return sum;
  }
}
