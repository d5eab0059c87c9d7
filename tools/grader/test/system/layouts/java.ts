// One assignment in Java, with right and wrong submissions.
import { under } from "../../helpers.ts";

const inPackage = (name, text) => `package ${name};\n\n${text}`;

const calcWith = (product) => `public class Calc {
  public static int add(int a, int b) { return a + b; }
  public static int mul(int a, int b) { return ${product}; }
}
`;
const calc = calcWith("a * b");
const stale = calcWith("a + b");
const mainNamed = (name) => `import java.util.Scanner;
public class ${name} {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int a = in.nextInt(), b = in.nextInt();
    System.out.println(Calc.add(a, b));
    System.out.println(Calc.mul(a, b));
  }
}
`;
const main = mainNamed("Main");
const flat = { "Calc.java": calc, "Main.java": main };
const productWith = (sign) =>
  `public class Product {\n  public static int of(int a, int b) { return a ${sign} b; }\n}\n`;
const ownTest =
  "import org.junit.jupiter.api.*;\nclass CalcTest {\n  @Test void adds() { Assertions.assertEquals(2, Calc.add(1, 1)); }\n}\n";
const pom = (group) =>
  `<project><modelVersion>4.0.0</modelVersion><groupId>${group}</groupId><artifactId>hw1</artifactId><version>1.0-SNAPSHOT</version></project>\n`;

export default {
  language: "java",
  tests: "junit",
  solution: flat,
  provide: {
    "CalcTest.java": `import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.Test;
public class CalcTest {
  @Test void adds() { assertEquals(7, Calc.add(3, 4)); }
  @Test void multiplies() { assertEquals(12, Calc.mul(3, 4)); }
  @Test void multipliesByZero() { assertEquals(0, Calc.mul(0, 5)); }
}
`,
  },
  right: {
    "vscode-app": {
      plain: "javac -d bin -sourcepath src src/App.java && java -cp bin App",
      files: {
        ".vscode/settings.json":
          '{ "java.project.sourcePaths": ["src"], "java.project.outputPath": "bin" }\n',
        "src/App.java": mainNamed("App"),
        "src/Calc.java": calc,
        "src/tempCodeRunnerFile.java": "Calc.mul(a, b)",
        ".history/src/Calc_20260911120000.java": stale,
        ".history/src/App_20260911115500.java": mainNamed("App"),
      },
    },
    "intellij-plain": {
      plain:
        "cd untitled && javac -d out/production/untitled src/*.java && java -cp out/production/untitled Main",
      files: under("untitled", {
        ".idea/misc.xml":
          '<project version="4"><component name="ProjectRootManager" languageLevel="JDK_21" /></project>\n',
        "untitled.iml": '<module type="JAVA_MODULE" version="4" />\n',
        "src/Main.java": main,
        "src/Calc.java": calcWith("Product.of(a, b)"),
        "src/Product.java": productWith("*"),
        "src/Scratch.java":
          "class Scratch {\n  public static void main(String[] args) { System.out.println(Calc.add(1, 2)); }\n}\n",
        "test/CalcTest.java": ownTest,
      }),
    },
    "intellij-maven": {
      plain:
        "javac -d target/classes src/main/java/org/example/*.java && java -cp target/classes org.example.Main",
      files: {
        "pom.xml": pom("org.example"),
        ".idea/encodings.xml": '<project version="4" />\n',
        "src/main/java/org/example/Main.java": inPackage("org.example", main),
        "src/main/java/org/example/Calc.java": inPackage("org.example", calc),
        "src/test/java/org/example/CalcTest.java": inPackage("org.example", ownTest),
      },
    },
    "eclipse-module": {
      plain:
        "cd Homework1 && javac -d bin src/module-info.java src/homework1/*.java && java -p bin -m Homework1/homework1.Main",
      files: under("Homework1", {
        ".project": "<projectDescription><name>Homework1</name></projectDescription>\r\n",
        ".classpath":
          '<classpath><classpathentry kind="src" path="src"/><classpathentry kind="output" path="bin"/></classpath>\r\n',
        "src/module-info.java": "module Homework1 {\r\n}\r\n",
        "src/homework1/Main.java": inPackage("homework1", main).replaceAll("\n", "\r\n"),
        "src/homework1/Calc.java": inPackage("homework1", calc).replaceAll("\n", "\r\n"),
      }),
    },
    "netbeans-ant": {
      plain:
        "cd JavaApplication1 && javac -d build/classes src/javaapplication1/*.java && java -cp build/classes javaapplication1.JavaApplication1",
      files: under("JavaApplication1", {
        "build.xml":
          '<project name="JavaApplication1" default="default"><import file="nbproject/build-impl.xml"/></project>\n',
        "manifest.mf": "Manifest-Version: 1.0\n",
        "nbproject/project.properties":
          "main.class=javaapplication1.JavaApplication1\nsrc.dir=src\n",
        "src/javaapplication1/JavaApplication1.java": inPackage(
          "javaapplication1",
          mainNamed("JavaApplication1"),
        ),
        "src/javaapplication1/Calc.java": inPackage("javaapplication1", calc),
      }),
    },
    "flat-with-backups": {
      plain: "javac Main.java && java Main",
      files: {
        ...flat,
        "Backup/Calc.java": stale,
        "Backup/Main.java": main,
        "Calc (1).java": stale,
        "Notes.java": "public class Notes {\n  int x = // ask about this\n",
      },
    },
    "helper-package-and-data": {
      plain: "javac -d out -sourcepath src src/Main.java && java -cp out Main",
      files: {
        "src/Main.java": `import java.nio.file.*;
import java.util.Scanner;
public class Main {
  public static void main(String[] args) throws Exception {
    Scanner in = new Scanner(System.in);
    int a = in.nextInt(), b = in.nextInt();
    System.out.printf(Files.readString(Path.of("data/format.txt")), Calc.add(a, b), Calc.mul(a, b));
  }
}
`,
        "src/Calc.java": `import util.Product;\n${calcWith("Product.of(a, b)")}`,
        "src/util/Product.java": inPackage("util", productWith("*")),
        "data/format.txt": "%d\n%d\n",
      },
    },
    "replit-maven": {
      plain: "javac -d target/classes src/main/java/*.java && java -cp target/classes Main",
      files: {
        ".replit": 'entrypoint = "src/main/java/Main.java"\n',
        "pom.xml": pom("mygroupid"),
        "src/main/java/Main.java": main,
        // The student tries the class out in a main method of its own.
        "src/main/java/Calc.java": calc.replace(
          /}\n$/,
          '  public static void main(String[] args) { System.out.println("check " + mul(2, 2)); }\n}\n',
        ),
        "src/test/java/MainTest.java":
          "import org.junit.Test;\npublic class MainTest {\n  @Test public void subtracts() { Calc.sub(2, 1); }\n}\n",
      },
    },
    "gradle-two-packages": {
      plain:
        "cd hw1/app && javac -d build/classes -sourcepath src/main/java src/main/java/hw1/App.java && java -cp build/classes hw1.App",
      files: under("hw1", {
        "settings.gradle": "rootProject.name = 'hw1'\ninclude('app')\n",
        "app/build.gradle": "plugins { id 'application' }\napplication { mainClass = 'hw1.App' }\n",
        "app/src/main/java/hw1/App.java": inPackage(
          "hw1",
          `import hw1.model.Calc;\n${mainNamed("App")}`,
        ),
        "app/src/main/java/hw1/model/Calc.java": inPackage("hw1.model", calc),
        "app/src/main/java/hw1/model/Calc.java.bak": inPackage("hw1.model", stale),
      }),
    },
  },
  wrong: {
    "wrong-module": { ...flat, "Calc.java": stale, "Backup/Calc.java": calc },
    "wrong-helper": {
      "src/Main.java": main,
      "src/Calc.java": calcWith("Product.of(a, b)"),
      "src/Product.java": productWith("+"),
      "old/Product.java": productWith("*"),
    },
  },
};
