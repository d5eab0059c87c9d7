// Lists Catch2's tests, or leaves just one of them to be run. Catch2's own way to choose a test by its
// name ignores letter case, and takes a `*` for a wildcard. Goldleaf includes Catch2 above this text.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

namespace {

std::vector<Catch::TestCaseInfo*> registeredTests() {
  std::vector<Catch::TestCaseInfo*> tests;
  for (const auto& test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests())
    tests.push_back(const_cast<Catch::TestCaseInfo*>(&test.getTestCaseInfo()));
  return tests;
}

// Writes each test's file and name, each ended by a zero byte.
void listTests(const char* path) {
  std::FILE* list = std::fopen(path, "w");
  if (!list) return;
  for (const auto* test : registeredTests())
    std::fprintf(list, "%s%c%s%c", test->lineInfo.file, 0, test->name.c_str(), 0);
  std::fclose(list);
}

// The request is "2 NAME" for the second test of that name. Every other test is renamed, and the command
// line then excludes the renamed tests.
void chooseTest() {
  if (const char* path = std::getenv("GOLDLEAF_LIST")) listTests(path);
  int wanted = 0, namesakes = 0, others = 0;
  std::string name;
  if (std::FILE* request = std::fopen(".goldleaf/request", "r")) {
    if (std::fscanf(request, "%d%*c", &wanted) == 1)
      for (int byte; (byte = std::fgetc(request)) != EOF;) name += static_cast<char>(byte);
    std::fclose(request);
  }
  for (auto* test : registeredTests())
    if (test->name != name || ++namesakes != wanted || test->isHidden())
      test->name = "goldleaf-other-" + std::to_string(++others);
}

#if CATCH_VERSION_MAJOR >= 2
// A reporter is made after a `main` has registered its own tests, and before any test is chosen.
struct Reporter : Catch::XmlReporter {
  template <class Config>
  Reporter(Config&& config) : XmlReporter(std::forward<Config>(config)) {
    chooseTest();
    // The XML reporter would hold all that a test prints in memory, which would count against the student.
#if CATCH_VERSION_MAJOR >= 3
    m_preferences = {};
#else
    m_reporterPrefs = {};
#endif
  }
};
CATCH_REGISTER_REPORTER("goldleaf", Reporter)
#else
// An older version has no reporter to build on. This object is linked last, so the macros have already
// registered their tests.
const bool hasChosen = (chooseTest(), true);
#endif

}
