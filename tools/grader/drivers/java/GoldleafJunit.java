import java.io.*;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.TimeoutException;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.*;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** Runs JUnit 4's and JUnit 5's tests. Each line of the request is a class's name or a test's unique id. */
public class GoldleafJunit implements TestExecutionListener {
  static final String GRADED = "GradedTest";
  static final List<String> EVERYTHING = Collections.emptyList();
  static GoldleafEvents events;
  static final Output output = new Output();

  /** Keeps the end of what a test prints. */
  static class Output extends ByteArrayOutputStream {
    @Override public synchronized void write(byte[] bytes, int from, int length) {
      if (count > 4000) System.arraycopy(buf, count - 1000, buf, 0, count = 1000);
      super.write(bytes, from, length);
    }
  }

  public static void main(String[] args) throws Exception {
    events = new GoldleafEvents(args[0]);
    System.setOut(new PrintStream(output, true, "UTF-8"));
    System.setErr(System.out);
    Thread main = Thread.currentThread();
    main.setUncaughtExceptionHandler((thread, error) -> events.emit("event", "broken", "message", error.toString()));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> sayWhere(main)));
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        .configurationParameter("junit.platform.discovery.listener.default", "logging");
    for (String line : Files.readAllLines(Paths.get(".goldleaf/request"))) {
      request.selectors(line.startsWith("[") ? DiscoverySelectors.selectUniqueId(line) : DiscoverySelectors.selectClass(line));
    }
    Launcher launcher = LauncherFactory.create();
    // To find parameterized tests, JUnit 4 may already run the student's code.
    events.emit("event", "start", "id", EVERYTHING, "isLoading", true);
    TestPlan plan = launcher.discover(request.build());
    events.emit("event", "end", "id", EVERYTHING);
    try {
      launcher.execute(plan, new GoldleafJunit());
    } catch (OutOfMemoryError error) {
      // JUnit does not catch this error, and so never ends the test that it came from.
      events.emit("event", "end", "id", running, "failure", GoldleafEvents.failureOf(error));
      stop("pause");
    }
    stop("done");
  }

  static List<String> running = EVERYTHING;

  @Override public void executionStarted(TestIdentifier test) {
    output.reset();
    running = idOf(test);
    events.emit("event", "start", "id", running, "test", test.isTest() ? describe(test) : null);
  }

  @Override public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    boolean hasFailed = result.getStatus() == TestExecutionResult.Status.FAILED;
    Throwable thrown = hasFailed ? result.getThrowable().orElse(new AssertionError()) : null;
    String printed = output.toString();
    events.emit("event", "end", "id", idOf(test),
        "isSkipped", result.getStatus() == TestExecutionResult.Status.ABORTED,
        "failure", hasFailed ? GoldleafEvents.failureOf(thrown) : null,
        "printed", hasFailed ? printed.substring(Math.max(0, printed.length() - 1000)) : null);
    // A test's own time limit leaves its thread running, which would use up the time of the next tests.
    String name = hasFailed ? thrown.getClass().getSimpleName() + thrown.getMessage() : "";
    if (thrown instanceof TimeoutException || name.contains("timed out after")) stop("pause");
  }

  static void stop(String event) {
    events.emit("event", event);
    Runtime.getRuntime().halt(0);
  }

  /** Runs when the student's code exits, and when the time is up. */
  static void sayWhere(Thread main) {
    StackTraceElement[] found = main.getStackTrace();
    for (Map.Entry<Thread, StackTraceElement[]> one : Thread.getAllStackTraces().entrySet()) {
      boolean isExiting = Arrays.toString(one.getValue()).contains("java.lang.Runtime.exit");
      if (isExiting || one.getKey().getName().matches("Time-limited test|junit-timeout.*")) found = one.getValue();
    }
    events.emit("event", "stopped", "stack", GoldleafEvents.frames(found));
  }

  static List<String> idOf(TestIdentifier test) {
    return Arrays.asList(test.getUniqueId().split("/"));
  }

  static Map<String, Object> describe(TestIdentifier test) {
    TestSource source = test.getSource().orElse(null);
    MethodSource method = source instanceof MethodSource ? (MethodSource) source : null;
    String shown = test.getDisplayName();
    String plain = method == null ? shown : method.getMethodName();
    // The cases of a parameterized or dynamic test share their method, and need its name to make sense.
    boolean isCase = test.getUniqueId().matches(".*:#\\d+\\]");
    String name = isCase ? plain + " " + shown : shown.startsWith(plain + "(") ? plain : shown;
    Map<String, Object> about = GoldleafEvents.object("name", name, "method", plain, "file", "",
        "class", method == null ? null : method.getClassName());
    Annotation graded = method == null ? null : gradedTest(method);
    if (graded != null) {
      Object title = valueOf(graded, "name"), visibility = valueOf(graded, "visibility");
      if (title != null && !title.equals("Unnamed test") && !title.equals("") && !isCase) about.put("name", title);
      if (visibility != null && !visibility.equals("visible")) about.put("visibility", visibility.toString());
      Object points = valueOf(graded, "max_score");
      about.put("weight", points != null ? points : Objects.requireNonNullElse(valueOf(graded, "points"), 1));
    }
    return about;
  }

  /** Each course has its own copy of this annotation, so it is known by its name alone. */
  static Annotation gradedTest(MethodSource source) {
    try {
      for (Class<?> type = source.getJavaClass(); type != null; type = type.getSuperclass()) {
        for (Method method : type.getDeclaredMethods()) {
          if (!method.getName().equals(source.getMethodName())) continue;
          for (Annotation one : method.getAnnotations()) if (one.annotationType().getSimpleName().equals(GRADED)) return one;
        }
      }
    } catch (RuntimeException notFound) {
      // A runner of JUnit 4 may name a test after no class at all.
    }
    return null;
  }

  static Object valueOf(Annotation annotation, String member) {
    try {
      Method method = annotation.annotationType().getMethod(member);
      method.setAccessible(true);
      return method.invoke(annotation);
    } catch (ReflectiveOperationException absent) {
      return null;
    }
  }
}
