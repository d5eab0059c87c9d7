package goldleaf;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.*;
import java.util.stream.Collectors;

/** Writes a value as JSON, and makes one again from the words of a request. */
final class Values {
  private static final int MAX_ITEMS = 2000;
  private static final int MAX_TEXT = 10000;

  static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray())
      json.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
    return json + "\"";
  }

  static String encodeAll(Collection<?> values, int depth) {
    return values.stream().map(one -> encode(one, depth)).collect(Collectors.joining(",", "[", "]"));
  }

  static String encode(Object value, int depth) {
    if (value == null) return scalar("atom", "null", "null");
    String type = value.getClass().getSimpleName();
    if (value instanceof Boolean) return scalar("atom", type, value);
    if (value instanceof Enum) return scalar("atom", ((Enum<?>) value).getDeclaringClass().getName(), ((Enum<?>) value).name());
    if (value instanceof Double || value instanceof Float) return scalar("float", type, value);
    if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte || value instanceof BigInteger)
      return scalar("int", type, value);
    if (value instanceof Character) return scalar("text", "char", value);
    if (value instanceof String && ((String) value).length() <= MAX_TEXT) return scalar("text", type, value);
    if (value.getClass().isArray() && Array.getLength(value) <= MAX_ITEMS) {
      List<Object> items = new ArrayList<>();
      for (int at = 0; at < Array.getLength(value); at++) items.add(Array.get(value, at));
      return holding("list", value.getClass().getTypeName(), items, depth);
    }
    // A collection of the course's own is an object like any other.
    if (value.getClass().getName().startsWith("java.")) {
      if (value instanceof List) return holding("list", value instanceof LinkedList ? type : "ArrayList", (List<?>) value, depth);
      if (value instanceof Set) return holding("set", value instanceof TreeSet ? type : "LinkedHashSet", (Set<?>) value, depth);
      if (value instanceof Map) return holding("map", value instanceof TreeMap ? type : "LinkedHashMap", ((Map<?, ?>) value).entrySet(), depth);
      if (value instanceof Map.Entry)
        return holding("list", "entry", Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()), depth);
    }
    return opaque(type);
  }

  private static String opaque(String type) {
    return "{\"kind\":\"opaque\",\"type\":" + quote(type) + "}";
  }

  private static String scalar(String kind, String type, Object value) {
    return "{\"kind\":\"" + kind + "\",\"type\":" + quote(type) + ",\"text\":" + quote(value.toString()) + "}";
  }

  private static String holding(String kind, String type, Collection<?> items, int depth) {
    if (items.size() > MAX_ITEMS || depth > 6) return opaque(type);
    return "{\"kind\":\"" + kind + "\",\"type\":" + quote(type) + ",\"items\":" + encodeAll(items, depth + 1) + "}";
  }

  /**
   * A value is written as its kind, its type and its text. A collection has the number of its items in place
   * of the text, and the items follow.
   */
  @SuppressWarnings({"unchecked", "rawtypes"})
  static Object decode(Iterator<String> words) throws ClassNotFoundException {
    String kind = words.next(), type = words.next(), text = words.next();
    if (kind.matches("list|set|map")) {
      List<Object> items = new ArrayList<>();
      for (int left = Integer.parseInt(text); left > 0; left--) items.add(decode(words));
      if (type.endsWith("[]")) {
        Object array = Array.newInstance(classNamed(type).getComponentType(), items.size());
        for (int at = 0; at < items.size(); at++) Array.set(array, at, items.get(at));
        return array;
      }
      if (kind.equals("list")) return type.equals("LinkedList") ? new LinkedList<>(items) : items;
      if (kind.equals("set")) return type.equals("TreeSet") ? new TreeSet<>(items) : new LinkedHashSet<>(items);
      Map<Object, Object> map = type.equals("TreeMap") ? new TreeMap<>() : new LinkedHashMap<>();
      for (Object pair : items) map.put(((List<?>) pair).get(0), ((List<?>) pair).get(1));
      return map;
    }
    switch (type) {
      case "null": return null;
      case "Boolean": return Boolean.valueOf(text);
      case "Byte": return Byte.valueOf(text);
      case "Short": return Short.valueOf(text);
      case "Integer": return Integer.valueOf(text);
      case "Long": return Long.valueOf(text);
      case "BigInteger": return new BigInteger(text);
      case "Float": return Float.valueOf(text);
      case "Double": return Double.valueOf(text);
      case "char": return text.charAt(0);
      case "String": return text;
      default: return Enum.valueOf((Class) Class.forName(type), text);
    }
  }

  private static Class<?> classNamed(String name) throws ClassNotFoundException {
    if (name.endsWith("[]")) return Array.newInstance(classNamed(name.substring(0, name.length() - 2)), 0).getClass();
    for (Class<?> type : new Class<?>[] {int.class, long.class, double.class, float.class, char.class, boolean.class, byte.class, short.class})
      if (type.getName().equals(name)) return type;
    return Class.forName(name);
  }
}
