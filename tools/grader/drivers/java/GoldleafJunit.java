import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.TimeoutException;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/**
 * Runs the tests of JUnit 3, 4 and 5. Each line of the request is the name of a class in which to look for
 * tests, or else the unique id of a test, which may be followed by a tab and the test's place. The driver
 * uses nothing newer than JUnit 5.3, which Gradescope's Ubuntu 22.04 has.
 */
public class GoldleafJunit implements TestExecutionListener {
  static final List<String> EVERYTHING = Collections.emptyList();
  static GoldleafEvents events;
  static GoldleafVintage vintage;
  static TestPlan plan;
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
    LauncherDiscoveryRequest request = requestOf(Files.readAllLines(Paths.get(".goldleaf/request")));
    Launcher launcher = LauncherFactory.create();
    // To find parameterized tests, JUnit 4 may already run the student's code.
    events.emit("event", "start", "id", EVERYTHING, "isLoading", true);
    try {
      launcher.execute(request, new GoldleafJunit());
    } catch (OutOfMemoryError error) {
      // JUnit does not catch this error, and so never ends the test that it came from.
      events.emit("event", "end", "id", running, "failure", GoldleafEvents.failureOf(error));
      stop("pause");
    }
    stop("done");
  }

  static LauncherDiscoveryRequest requestOf(List<String> lines) throws ClassNotFoundException {
    Set<String> classes = new LinkedHashSet<>(), wanted = new HashSet<>(), ids = new LinkedHashSet<>();
    for (String line : lines) {
      List<String> words = Arrays.asList(line.split("\t"));
      if (!line.startsWith("[")) classes.add(line);
      // To find a test by its place, JUnit must list the whole of its class.
      else ids.add(words.size() == 1 ? line : String.join("/", Arrays.copyOf(line.split("/"), 2)));
      wanted.addAll(words);
    }
    vintage = new GoldleafVintage(classes, wanted);
    // A suite of JUnit 5 only selects classes whose tests are found without it.
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
        .filters(EngineFilter.excludeEngines("junit-platform-suite"), vintage)
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    // A wanted test that does not exist with the student's code must not stop the others.
    if (classes.isEmpty()) request.configurationParameter("junit.platform.discovery.listener.default", "logging");
    for (String id : ids) request.selectors(DiscoverySelectors.selectUniqueId(id));
    for (String name : classes) {
      Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
      if (GoldleafAbout.isUnreadable(type))
        events.emit("event", "broken", "message", "the annotation " + name + " cannot be read, since it lacks @Retention(RetentionPolicy.RUNTIME)");
      request.selectors(DiscoverySelectors.selectClass(type));
    }
    return request.build();
  }

  static List<String> running = EVERYTHING;

  @Override public void testPlanExecutionStarted(TestPlan found) {
    plan = found;
    events.emit("event", "end", "id", EVERYTHING);
  }

  @Override public void executionStarted(TestIdentifier test) {
    if (vintage.isUnwanted(UniqueId.parse(test.getUniqueId()))) return;
    output.reset();
    running = idOf(test);
    try {
      Map<String, Object> about = test.isTest() ? GoldleafAbout.describe(test) : null;
      if (about != null) about.computeIfAbsent("place", key -> vintage.places.get(test.getUniqueId()));
      events.emit("event", "start", "id", running, "test", about);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError error) {
      // JUnit would only log this error, and go on.
      Throwable cause = Objects.requireNonNullElse(error.getCause(), error);
      events.emit("event", "broken", "message", "the annotations of " + test.getDisplayName() + " cannot be read: " + cause);
    }
  }

  /** JUnit says nothing about the tests within a class that it skips. */
  @Override public void executionSkipped(TestIdentifier test, String reason) {
    for (TestIdentifier child : plan.getChildren(test)) executionSkipped(child, reason);
    if (!plan.getChildren(test).isEmpty()) return;
    executionStarted(test);
    events.emit("event", "end", "id", idOf(test), "isSkipped", true);
  }

  @Override public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (vintage.isUnwanted(UniqueId.parse(test.getUniqueId()))) return;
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
    for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
      boolean isExiting = Arrays.toString(thread.getValue()).contains("java.lang.Runtime.exit");
      if (isExiting || thread.getKey().getName().matches("Time-limited test|junit-timeout.*")) found = thread.getValue();
    }
    events.emit("event", "stopped", "stack", GoldleafEvents.frames(found));
  }

  static List<String> idOf(TestIdentifier test) {
    return Arrays.asList(test.getUniqueId().split("/"));
  }
}
