import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.Diagnostic;

/**
 * If the student's Stack.java is absent or does not compile, a test that imports java.util.* would get
 * the library's Stack, and pass. This makes each such use of the name an error.
 */
class GoldleafShadows extends TreePathScanner<Void, Void> implements TaskListener {
  private final Trees trees;
  private final List<String> provided, absent;

  /** `absent` has the paths of the sources that the student should have, and that are not being compiled. */
  GoldleafShadows(JavacTask task, List<String> provided, List<String> absent) {
    this.trees = Trees.instance(task);
    this.provided = provided;
    this.absent = absent;
  }

  @Override public void finished(TaskEvent event) {
    if (event.getKind() != TaskEvent.Kind.ANALYZE || !provided.contains(event.getSourceFile().getName())) return;
    TreePath type = trees.getPath(event.getTypeElement());
    if (type != null) scan(type, null);
  }

  @Override public Void visitIdentifier(IdentifierTree name, Void nothing) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    String home = Objects.toString(unit.getPackageName(), "");
    String path = "/" + (home.isEmpty() ? "" : home.replace('.', '/') + "/") + name + ".java";
    if (absent.stream().noneMatch(source -> ("/" + source).endsWith(path))) return null;
    Element found = trees.getElement(getCurrentPath());
    Element owner = found == null ? null : found.getEnclosingElement();
    if (!(owner instanceof PackageElement) || ((PackageElement) owner).getQualifiedName().contentEquals(home)) return null;
    if (unit.getImports().stream().anyMatch(line -> line.getQualifiedIdentifier().toString().endsWith("." + name))) return null;
    if (owner.toString().matches("javax?\\..*"))
      trees.printMessage(Diagnostic.Kind.ERROR, "cannot find symbol\n  symbol: class " + name, name, unit);
    return null;
  }
}
