import java.nio.file.*;
import java.util.*;
import org.junit.platform.engine.*;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * Chooses among the tests of JUnit 3 and 4. There, a suite lists other classes' tests a second time, and
 * the id of a parameterized test holds its name, which may be built from the student's code.
 */
class GoldleafVintage implements PostDiscoveryFilter {
  /** The place of each test that has a row's name in its id. It is the number of that row. */
  final Map<String, String> places = new HashMap<>();
  private final Set<String> classes, wanted;
  /** The one runner under which each test counts. */
  private final Map<String, TestDescriptor> runnerOfTest = new HashMap<>();
  private Set<TestDescriptor> chosen;

  /** Either `classes` has the provided classes, or `wanted` has the ids and places of the tests to run. */
  GoldleafVintage(Set<String> classes, Set<String> wanted) {
    this.classes = classes;
    this.wanted = wanted;
  }

  @Override public FilterResult apply(TestDescriptor test) {
    if (!isVintage(test.getUniqueId())) return FilterResult.includedIf(true);
    TestDescriptor engine = test;
    while (!engine.isRoot()) engine = engine.getParent().get();
    // JUnit takes each refused test out of the tree at once, so all are chosen at the first call.
    if (chosen == null) chosen = choose(engine);
    return FilterResult.includedIf(!test.isTest() || chosen.contains(test));
  }

  private Set<TestDescriptor> choose(TestDescriptor engine) {
    List<TestDescriptor> runners = new ArrayList<>(engine.getChildren());
    // A class then comes before the classes that are nested in it.
    runners.sort(Comparator.comparing(GoldleafVintage::nameOf));
    for (TestDescriptor runner : runners)
      for (TestDescriptor test : testsIn(runner))
        if ((classOf(nameOf(test)) + "$").startsWith(nameOf(runner) + "$")) runnerOfTest.putIfAbsent(nameOf(test), runner);
    Set<TestDescriptor> chosen = new HashSet<>();
    for (TestDescriptor runner : runners) {
      Map<String, Integer> rows = new HashMap<>();
      for (TestDescriptor test : testsIn(runner)) {
        String id = test.getUniqueId().toString(), table = classOf(nameOf(test)) + "#" + nameOf(test).split("[\\[(]", 2)[0];
        if (nameOf(test).contains("[")) places.put(id, table + "#" + rows.merge(table, 1, Integer::sum));
        boolean isChosen = classes.isEmpty()
            ? wanted.contains(id) || wanted.contains(places.get(id))
            : runnerOfTest.computeIfAbsent(nameOf(test), name -> runner) == runner && isProvided(classOf(nameOf(test)));
        if (isChosen) chosen.add(test);
      }
      if (!testsIn(runner).isEmpty() && Collections.disjoint(chosen, testsIn(runner))) engine.removeChild(runner);
    }
    return chosen;
  }

  /** JUnit 3 cannot take a test out of a suite within a suite. It runs that test anyway. */
  boolean isUnwanted(UniqueId id) {
    String name = nameIn(id);
    if (classes.isEmpty() || !isVintage(id)) return false;
    TestDescriptor runner = runnerOfTest.get(name);
    return runner != null && (!id.hasPrefix(runner.getUniqueId()) || !isProvided(classOf(name)));
  }

  /** A provided suite may list a class of the solution's own tests. */
  private boolean isProvided(String name) {
    return classes.contains(name) || !Files.exists(Paths.get(".goldleaf/classes", name.replace('.', '/') + ".class"));
  }

  private static boolean isVintage(UniqueId id) {
    return id.getEngineId().orElse("").equals("junit-vintage");
  }

  private static List<TestDescriptor> testsIn(TestDescriptor runner) {
    List<TestDescriptor> tests = new ArrayList<>();
    runner.accept(descriptor -> {
      if (descriptor.isTest()) tests.add(descriptor);
    });
    return tests;
  }

  /** A runner is named after its class, and a test as in "add(CalcTest)". */
  private static String nameOf(TestDescriptor descriptor) {
    return nameIn(descriptor.getUniqueId());
  }

  private static String nameIn(UniqueId id) {
    return id.getSegments().get(id.getSegments().size() - 1).getValue();
  }

  private static String classOf(String test) {
    return test.replaceFirst("(?s).*\\(([^()]+)\\)(\\[\\d+\\])?$", "$1");
  }
}
