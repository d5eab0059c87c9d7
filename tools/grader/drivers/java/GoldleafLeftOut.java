import java.io.File;
import java.util.*;
import javax.tools.Diagnostic;

/** The sources that did not compile. An error that follows from an earlier one is traced back to that. */
class GoldleafLeftOut {
  /** For each source, the log that explains why it was left out. */
  final Map<String, String> logs = new LinkedHashMap<>();
  /** The errors within each source, each with its line and its log. */
  final Map<String, List<Object>> errors = new LinkedHashMap<>();

  /** Takes the errors of one round of compiling. */
  void add(Map<String, List<Diagnostic<?>>> round) {
    Map<String, String> added = new LinkedHashMap<>();
    round.forEach((source, found) -> {
      List<Object> placed = new ArrayList<>();
      StringBuilder all = new StringBuilder();
      String causeOfImport = "";
      for (Diagnostic<?> error : found) {
        String text = error + "\n", cause = causeOf(text);
        // A member that is imported statically is used without its class's name, so the import is blamed.
        if (cause.isEmpty()) cause = causeOfImport;
        else if (text.contains("import static ")) causeOfImport = cause;
        placed.add(GoldleafEvents.object("line", error.getLineNumber(), "log", cause + text));
        all.append(text);
      }
      errors.put(source, placed);
      String cause = causeOf(all.toString());
      added.put(source, cause.isEmpty() ? all.toString() : cause);
    });
    logs.putAll(added);
  }

  /** The log of the first source that was left out and that this text names, or else the empty text. */
  private String causeOf(String text) {
    List<String> words = Arrays.asList(text.split("[^\\p{javaJavaIdentifierPart}]+"));
    for (Map.Entry<String, String> log : logs.entrySet()) {
      if (words.contains(new File(log.getKey()).getName().replace(".java", ""))) return log.getValue();
    }
    return "";
  }
}
