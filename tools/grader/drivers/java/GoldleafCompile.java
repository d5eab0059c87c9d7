import com.sun.source.util.JavacTask;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles as many of the sources as it can. The arguments are the class path, the sources that the student
 * has or should have, "--" and the provided sources. Each source that must be left out gets a log under
 * .goldleaf/unbuilt/. The file .goldleaf/compiled.json has the source of each class, and the errors of each
 * source.
 */
public class GoldleafCompile {
  static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  static final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
  static final Map<String, String> sourceOfClass = new TreeMap<>();
  static final List<JavaFileObject> written = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    List<String> sources = new ArrayList<>(Arrays.asList(args).subList(1, args.length));
    List<String> own = new ArrayList<>(sources.subList(0, sources.indexOf("--")));
    List<String> provided = new ArrayList<>(sources.subList(own.size() + 1, sources.size()));
    sources.removeIf(source -> source.equals("--") || !new File(source).isFile());
    Files.createDirectories(Paths.get(".goldleaf/classes"));
    GoldleafLeftOut leftOut = new GoldleafLeftOut();
    while (!sources.isEmpty()) {
      List<String> absent = new ArrayList<>(own);
      absent.removeAll(sources);
      Map<String, List<Diagnostic<?>>> errors = compile(sources, args[0], provided, absent);
      if (errors.isEmpty()) break;
      // The student's files go first, so that the next round finds all that the tests then lack.
      if (!Collections.disjoint(errors.keySet(), own)) errors.keySet().retainAll(own);
      if (!sources.removeAll(errors.keySet())) throw new IllegalStateException(errors.toString());
      leftOut.add(errors);
    }
    for (Map.Entry<String, String> log : leftOut.logs.entrySet()) write("unbuilt/" + log.getKey(), log.getValue());
    write("compiled.json", GoldleafEvents.json(GoldleafEvents.object("classes", sourceOfClass, "errors", leftOut.errors)));
  }

  /** Returns the errors of each source. If there are any, no class is left behind. */
  static Map<String, List<Diagnostic<?>>> compile(List<String> sources, String classPath, List<String> provided, List<String> absent) {
    List<String> options = Arrays.asList("-g", "-nowarn", "-proc:none", "-sourcepath", "",
        "-Xmaxerrs", "10000", "-cp", classPath, "-d", ".goldleaf/classes");
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    Iterable<? extends JavaFileObject> units = files.getJavaFileObjectsFromStrings(sources);
    Map<String, List<Diagnostic<?>>> errors = new LinkedHashMap<>();
    JavacTask task = (JavacTask) compiler.getTask(null, new Outputs(), found, options, null, units);
    if (!absent.isEmpty()) task.addTaskListener(new GoldleafShadows(task, provided, absent));
    if (task.call()) return errors;
    for (Diagnostic<? extends JavaFileObject> error : found.getDiagnostics()) {
      if (error.getKind() != Diagnostic.Kind.ERROR) continue;
      if (error.getSource() == null) throw new IllegalStateException(error.toString());
      errors.computeIfAbsent(error.getSource().getName(), source -> new ArrayList<>()).add(error);
    }
    if (errors.isEmpty()) throw new IllegalStateException("the compiler failed, and gave no error");
    for (JavaFileObject file : written) file.delete();
    written.clear();
    sourceOfClass.clear();
    return errors;
  }

  /** Notes each class that the compiler writes. */
  static class Outputs extends ForwardingJavaFileManager<JavaFileManager> {
    Outputs() {
      super(files);
    }

    @Override public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) throws IOException {
      JavaFileObject file = super.getJavaFileForOutput(location, name, kind, source);
      sourceOfClass.put(name, source.getName());
      written.add(file);
      return file;
    }
  }

  static void write(String name, String text) throws IOException {
    Path path = Paths.get(".goldleaf", name);
    Files.createDirectories(path.getParent());
    Files.write(path, text.getBytes(StandardCharsets.UTF_8));
  }
}
