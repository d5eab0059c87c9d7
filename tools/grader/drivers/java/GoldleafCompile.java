import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles as many of the sources as it can. Each one that it must leave out gets a file under
 * .goldleaf/unbuilt/, with the errors that are to blame.
 */
public class GoldleafCompile {
  public static void main(String[] args) throws Exception {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    List<String> sources = new ArrayList<>(Arrays.asList(args).subList(1, args.length));
    List<String> options = Arrays.asList("-g", "-nowarn", "-proc:none", "-sourcepath", "",
        "-Xmaxerrs", "1000", "-cp", args[0], "-d", ".goldleaf/classes");
    Files.createDirectories(Paths.get(".goldleaf/classes"));
    Map<String, String> leftOut = new LinkedHashMap<>();
    while (!sources.isEmpty()) {
      DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
      Iterable<? extends JavaFileObject> units = files.getJavaFileObjectsFromStrings(sources);
      if (compiler.getTask(null, files, found, options, null, units).call()) break;
      Map<String, String> errors = new LinkedHashMap<>();
      for (Diagnostic<? extends JavaFileObject> one : found.getDiagnostics()) {
        if (one.getKind() != Diagnostic.Kind.ERROR) continue;
        if (one.getSource() == null) throw new IllegalStateException(one.toString());
        errors.merge(one.getSource().getName(), one + "\n", String::concat);
      }
      errors.replaceAll((source, own) -> firstCause(own, leftOut));
      leftOut.putAll(errors);
      if (!sources.removeAll(errors.keySet())) throw new IllegalStateException(errors.toString());
    }
    for (Map.Entry<String, String> one : leftOut.entrySet()) {
      Path log = Paths.get(".goldleaf/unbuilt", one.getKey());
      Files.createDirectories(log.getParent());
      Files.write(log, one.getValue().getBytes(StandardCharsets.UTF_8));
    }
  }

  /** A file that fails once another is left out is not at fault itself. */
  static String firstCause(String errors, Map<String, String> leftOut) {
    if (leftOut.isEmpty()) return errors;
    List<String> words = Arrays.asList(errors.split("\\W+"));
    for (Map.Entry<String, String> one : leftOut.entrySet()) {
      if (words.contains(new File(one.getKey()).getName().replace(".java", ""))) return one.getValue();
    }
    // The compiler stops at syntax errors, so a later round can also find errors that are a file's own.
    return errors;
  }
}
