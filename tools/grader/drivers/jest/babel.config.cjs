// Goldleaf's default configuration of Babel, with which Jest can load ES modules and CommonJS alike.
// It is used only if the assignment has none. It needs no package but those that come with Jest.
const { createRequire } = require("node:module");

// The parent module is the Babel that loads this file.
const modules = createRequire(module.parent.filename)("@babel/helper-module-transforms");

const commonJsNames = ["module", "exports", "require", "__filename", "__dirname"];

/** Turns an ES module into CommonJS. */
const toCommonJs = ({ template, types }) => ({
  visitor: {
    MetaProperty(path) {
      if (path.node.meta.name !== "import") return;
      path.replaceWith(template.expression.ast`({
        url: require("node:url").pathToFileURL(__filename).href,
        filename: __filename,
        dirname: __dirname,
      })`);
    },
    Import({ parentPath: call, hub }) {
      const wrap = hub.addHelper("interopRequireWildcard");
      call.replaceWith(template.expression.ast`
        Promise.resolve(${call.node.arguments[0]}).then((name) => ${wrap}(require(String(name))))`);
    },
    Program: {
      enter(program) {
        if (modules.isModule(program)) for (const name of commonJsNames) program.scope.rename(name);
      },
      exit(program) {
        if (!modules.isModule(program)) return;
        const { meta, headers } = modules.rewriteModuleStatementsAndPrepareHeader(program, {
          exportName: "exports",
          strictMode: true,
        });
        for (const [source, about] of meta.source) {
          const load = template.expression.ast`require(${types.stringLiteral(source)})`;
          const value = modules.wrapInterop(program, load, about.interop) ?? load;
          headers.push(template.statement.ast`var ${about.name} = ${value};`);
          headers.push(...modules.buildNamespaceInitStatements(meta, about));
        }
        modules.ensureStatementsHoisted(headers);
        program.unshiftContainer("body", headers);
      },
    },
  },
});

/** Where Jest runs ES modules as they are, it has no global `jest`. */
const withJestGlobal = ({ template }) => ({
  visitor: {
    ReferencedIdentifier(path) {
      if (path.node.name === "jest" && !path.scope.hasBinding("jest"))
        path.replaceWith(template.expression.ast`import.meta.jest`);
    },
  },
});

module.exports = (babel) => {
  const isNative = babel.caller((caller) => caller?.supportsStaticESM);
  const canImport = babel.caller((caller) => caller?.supportsDynamicImport);
  if (isNative) return { plugins: [withJestGlobal] };
  return {
    sourceType: "unambiguous",
    parserOpts: { allowReturnOutsideFunction: true },
    plugins: canImport ? [] : [toCommonJs],
  };
};
