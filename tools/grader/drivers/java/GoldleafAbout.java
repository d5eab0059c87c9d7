import java.lang.annotation.*;
import java.lang.reflect.Method;
import java.util.*;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;

/** Describes a test: its name, and what its GradedTest annotation says. */
class GoldleafAbout {
  /** Each course has its own copy of this annotation, so it is known by its name alone. */
  static final String GRADED = "GradedTest";

  static Map<String, Object> describe(TestIdentifier test) throws ReflectiveOperationException {
    MethodSource method = (MethodSource) test.getSource().filter(source -> source instanceof MethodSource).orElse(null);
    String shown = test.getDisplayName();
    String plain = method == null ? shown : method.getMethodName();
    // The cases of a parameterized or dynamic test share their method, and need its name to make sense.
    boolean isCase = test.getUniqueId().matches(".*:#\\d+\\]");
    String name = isCase ? plain + " " + shown : shown.startsWith(plain + "(") ? plain : shown;
    Map<String, Object> about = GoldleafEvents.object("name", name, "method", plain, "file", "",
        "class", method == null ? null : method.getClassName());
    Annotation graded = method == null ? null : gradedTest(method);
    if (graded == null) return about;
    Object title = valueOf(graded, "name"), points = valueOf(graded, "max_score");
    if (title != null && !title.equals("Unnamed test") && !title.equals("") && !isCase) about.put("name", title);
    about.put("weight", points != null ? points : Objects.requireNonNullElse(valueOf(graded, "points"), 1));
    // A value that Goldleaf does not know is passed on, and is then named as a fault of the assignment.
    String visibility = Objects.toString(valueOf(graded, "visibility"), "").toLowerCase(Locale.ROOT);
    if (!visibility.equals("visible") && !visibility.isEmpty()) about.put("visibility", visibility);
    return about;
  }

  /**
   * Whether this is a GradedTest annotation that is not kept at run time. The points and the visibility of
   * every test would then be lost.
   */
  static boolean isUnreadable(Class<?> type) {
    Retention retention = type.getAnnotation(Retention.class);
    return type.isAnnotation() && type.getSimpleName().equals(GRADED)
        && (retention == null || retention.value() != RetentionPolicy.RUNTIME);
  }

  /** The annotation of the test's method, or else of a method that it overrides. */
  private static Annotation gradedTest(MethodSource source) {
    Method test;
    try {
      Class<?> owner = Class.forName(source.getClassName(), false, ClassLoader.getSystemClassLoader());
      test = ReflectionSupport.findMethod(owner, source.getMethodName(), source.getMethodParameterTypes()).get();
    } catch (ClassNotFoundException | NoSuchElementException | org.junit.platform.commons.JUnitException notFound) {
      // A runner of JUnit 4 may name a test after no method at all.
      return null;
    }
    List<Method> methods = new ArrayList<>(Arrays.asList(test));
    for (Class<?> type = test.getDeclaringClass().getSuperclass(); type != null; type = type.getSuperclass())
      methods.addAll(Arrays.asList(type.getDeclaredMethods()));
    return methods.stream()
        .filter(method -> method.getName().equals(test.getName()) && Arrays.equals(method.getParameterTypes(), test.getParameterTypes()))
        .flatMap(method -> Arrays.stream(method.getAnnotations()))
        .filter(annotation -> annotation.annotationType().getSimpleName().equals(GRADED))
        .findFirst().orElse(null);
  }

  private static Object valueOf(Annotation annotation, String member) throws ReflectiveOperationException {
    try {
      Method method = annotation.annotationType().getMethod(member);
      method.setAccessible(true);
      Object value = method.invoke(annotation);
      return value instanceof Enum ? ((Enum<?>) value).name() : value;
    } catch (NoSuchMethodException absent) {
      return null;
    }
  }
}
